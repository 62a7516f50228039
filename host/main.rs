fn main() -> std::process::ExitCode {
    hotcast_cli::main(hotcast_bundle::BUNDLE)
}
