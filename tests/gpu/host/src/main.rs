//! Runs the kernels on a Hopper GPU and checks their results.

mod conformance;
mod copy;
mod cublas;
mod device;
mod gemm;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgAction, ArgMatches, Command, arg, value_parser};

use device::Device;

fn command() -> Command {
    let ptx = |default: &'static str| {
        arg!(--ptx <FILE> "The kernels, from tests/gpu/build")
            .value_parser(value_parser!(PathBuf))
            .default_value(default)
    };
    Command::new("gpu-host")
        .about("Runs the kernels on a Hopper GPU and checks their results")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(
            Command::new("conformance")
                .about("Checks the library's descriptors, tensor maps, atoms and bank model")
                .arg(ptx("target/gpu/probes.ptx"))
                .arg(
                    arg!([GROUP] "Run this group alone")
                        .value_parser(conformance::GROUPS.map(|group| group.0)),
                ),
        )
        .subcommand(
            Command::new("copy")
                .about("Checks the partitioned copy and its hand-indexed twin")
                .arg(ptx("target/gpu/copy.ptx")),
        )
        .subcommand(
            Command::new("gemm")
                .about("Checks the GEMM, and times it beside cuBLAS")
                .arg(
                    ptx("target/gpu/gemm.ptx")
                        .num_args(1..)
                        .help("The kernel, or several builds of one configuration to compare"),
                )
                .arg(
                    arg!(--size <SIZE> "Time this product, in place of 4096³ and 8192³")
                        .num_args(3)
                        .action(ArgAction::Append)
                        .value_names(["M", "N", "K"])
                        .value_parser(value_parser!(u32).range(1..=gemm::MAX_EXTENT)),
                ),
        )
}

fn run(matches: &ArgMatches) -> Result<()> {
    let (name, options) = matches.subcommand().expect("a subcommand is required");
    let files: Vec<&PathBuf> = options.get_many("ptx").expect("it has a default").collect();
    let device = Device::open()?;
    println!("{}", device.name()?);
    if name == "conformance" {
        return conformance::run(&device, files[0], options.get_one("GROUP"));
    }
    if name == "copy" {
        return copy::run(&device, files[0]);
    }
    let sizes = match options.get_occurrences::<u32>("size") {
        Some(sizes) => sizes
            .map(|size| {
                Vec::from_iter(size.copied())
                    .try_into()
                    .expect("three values")
            })
            .collect(),
        None => vec![[4096; 3], [8192; 3]],
    };
    gemm::run(&device, &files, &sizes)
}

fn main() -> ExitCode {
    match run(&command().get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
