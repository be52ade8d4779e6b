fn main() {
    // As much stack as a thread of the command has, since the limits on nesting count on that.
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size=8388608");
    }
}
