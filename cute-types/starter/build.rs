//! Compiles the crate `kernel` to PTX, which the program then includes.

use std::env;
use std::error::Error;
use std::process::Command;

/// The oldest GPU that has the kernel's instructions. For `wgmma` it is `sm_90a`.
const ARCHITECTURE: &str = "sm_80";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=kernel");
    println!("cargo::rerun-if-changed=Cargo.lock");
    let out = env::var("OUT_DIR")?;
    let status = Command::new(env::var("CARGO")?)
        .args([
            "rustc",
            "--package=kernel",
            "--profile=ptx",
            "--crate-type=staticlib",
        ])
        .args(["--target=nvptx64-nvidia-cuda", "-Zbuild-std=core"])
        .arg(format!("--target-dir={out}/target"))
        // A fragment stays in registers only if each loop over it is unrolled.
        .args(["--", "-Cllvm-args=-unroll-threshold=20000"])
        .arg(format!("--emit=asm={out}/kernel.ptx"))
        // Kernel entry points and inline PTX are unstable, as is building `core` for the target.
        .env("RUSTC_BOOTSTRAP", "1")
        .env(
            "CARGO_ENCODED_RUSTFLAGS",
            format!("-Ctarget-cpu={ARCHITECTURE}"),
        )
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()?;
    if !status.success() {
        return Err(
            "the kernel does not build. It needs Rust 1.95 with rust-src; see above".into(),
        );
    }
    Ok(())
}
