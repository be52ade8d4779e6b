//! Inputs that once found a fault, under the checks of the fuzz targets.

#[path = "../../fuzz/src/lib.rs"]
mod checks;

#[test]
fn kept_inputs_pass() {
    type Check = fn(&[u8]);
    let targets: [(&str, Check); 10] = [
        ("dice", checks::dice),
        ("matchup", checks::matchup),
        ("file", checks::file),
        ("roster", checks::roster),
        ("embed", checks::embed),
        ("prose", checks::prose),
        ("datasheets", checks::datasheets),
        ("list", checks::list),
        ("words", checks::words),
        ("store", checks::store),
    ];
    for (target, check) in targets {
        for input in std::fs::read_dir(format!("fuzz/inputs/{target}")).unwrap() {
            let path = input.unwrap().path();
            println!("{}", path.display());
            check(&std::fs::read(path).unwrap());
        }
    }
}
