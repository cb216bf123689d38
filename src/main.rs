fn main() -> std::process::ExitCode {
    kubeloop::main()
}
