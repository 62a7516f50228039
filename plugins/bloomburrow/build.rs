fn main() {
    println!("cargo::rerun-if-changed=cards");
    println!("cargo::rerun-if-changed=cases");
}
