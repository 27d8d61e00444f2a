//! The `laufer` binary.

fn main() -> std::process::ExitCode {
    laufer::cli::main()
}
