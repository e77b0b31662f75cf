fn main() {
    // The adapter's sources are embedded, to be compiled when a live run first needs them.
    println!("cargo::rerun-if-changed=adapter");
}
