fn main() -> std::process::ExitCode {
    hotcel::cli::main()
}
