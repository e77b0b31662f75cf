fn main() -> std::process::ExitCode {
    dune_verify::main()
}
