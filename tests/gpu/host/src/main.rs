//! Runs the kernels on a Hopper GPU and checks their results.

mod attention;
mod blackwell;
mod conformance;
mod copy;
mod device;
mod floats;
mod gemm;
mod timing;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgAction, ArgMatches, Command, arg, value_parser};

use device::Device;
use timing::Method;

fn command() -> Command {
    let ptx = |default: &'static str| {
        arg!(--ptx <FILE> "The kernels, from tests/gpu/build")
            .value_parser(value_parser!(PathBuf))
            .default_value(default)
    };
    let method = [
        arg!(--rounds <COUNT> "Time each kernel this often")
            .value_parser(value_parser!(u16).range(1..))
            .default_value("21"),
        arg!(--sustained "Time longer bursts with no pause, at the card's power limit"),
    ];
    Command::new("gpu-host")
        .about("Runs the kernels on a Hopper GPU and checks their results")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(
            Command::new("blackwell")
                .about(
                    "Checks the GEMMs of bf16 and NVFP4 on a Blackwell GPU. None has run them yet",
                )
                .arg(ptx("target/gpu/tcgen05.ptx")),
        )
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
                .arg(ptx("target/gpu/gemm.ptx"))
                .args(&method)
                .arg(
                    arg!(--element <FORMAT> "The format of A and B")
                        .value_parser(["bf16", "f16", "e4m3"])
                        .default_value("bf16"),
                )
                .arg(
                    arg!(--size <SIZE> "Time this product, in place of the usual ones")
                        .num_args(3)
                        .action(ArgAction::Append)
                        .value_names(["M", "N", "K"])
                        .value_parser(value_parser!(u32).range(1..=gemm::MAX_EXTENT)),
                )
                .arg(arg!(--all "Also time the plans that the rule ranks near the one it chooses")),
        )
        .subcommand(
            Command::new("attention")
                .about("Checks attention, and times it beside cuDNN")
                .arg(ptx("target/gpu/attention.ptx"))
                .args(&method)
                .arg(
                    arg!(--tokens <LENGTH> "Time sequences of these lengths")
                        .num_args(1..)
                        .value_parser(value_parser!(u32).range(2..=i64::from(attention::TOKENS)))
                        .default_values(["4096", "16384"]),
                ),
        )
}

/// An option that has a default.
fn given<'a, T: Clone + Send + Sync + 'static>(options: &'a ArgMatches, name: &str) -> &'a T {
    options.get_one(name).expect("it has a default")
}

fn method(options: &ArgMatches) -> Method {
    Method {
        rounds: usize::from(*given::<u16>(options, "rounds")),
        sustained: options.get_flag("sustained"),
    }
}

fn run(matches: &ArgMatches) -> Result<()> {
    let (name, options) = matches.subcommand().expect("a subcommand is required");
    let ptx: &PathBuf = given(options, "ptx");
    let device = Device::open(if name == "blackwell" {
        device::BLACKWELL
    } else {
        device::HOPPER
    })?;
    println!("{}", device.name()?);
    match name {
        "blackwell" => blackwell::run(&device, ptx),
        "conformance" => conformance::run(&device, ptx, options.get_one("GROUP")),
        "copy" => copy::run(&device, ptx),
        "attention" => {
            let lengths = options.get_many("tokens").expect("it has a default");
            attention::run(
                &device,
                ptx,
                &Vec::from_iter(lengths.copied()),
                method(options),
            )
        }
        _ => {
            let sizes = match options.get_many::<u32>("size") {
                Some(extents) => Vec::from_iter(extents.copied()).as_chunks().0.to_vec(),
                None => gemm::SHAPES.to_vec(),
            };
            let element = given::<String>(options, "element").parse()?;
            gemm::run(
                &device,
                ptx,
                element,
                &sizes,
                method(options),
                options.get_flag("all"),
            )
        }
    }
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
