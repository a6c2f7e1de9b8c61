//! The `cute` binary, run as its users run it.

mod atoms;
mod basis;
mod blackwell;
mod check;
mod conventions;
mod decode;
mod eval;
mod explain;
mod library;
mod manual;
mod run;
mod show;
mod suggest;
mod vectors;
