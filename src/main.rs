fn main() -> std::process::ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    return steplab_core::run(std::env::args_os());
    #[cfg(target_arch = "wasm32")]
    std::process::ExitCode::FAILURE
}
