//! The map at the head of `main.rs` is true.

use std::path::Path;

#[test]
fn each_module_uses_only_those_below_it_in_the_map() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let main = std::fs::read_to_string(sources.join("main.rs")).unwrap();
    let rows = main
        .lines()
        .filter_map(|line| line.strip_prefix("//! | ")?.split('|').next());
    let order = Vec::from_iter(rows.flat_map(|cell| cell.split('`').skip(1).step_by(2)));
    let mut imports = 0;
    for entry in ignore::Walk::new(&sources).flatten() {
        let Ok(code) = std::fs::read_to_string(entry.path()) else {
            continue;
        };
        let first = entry
            .path()
            .strip_prefix(&sources)
            .unwrap()
            .iter()
            .next()
            .unwrap();
        let module = first.to_str().unwrap().trim_end_matches(".rs");
        if module == "main" {
            continue;
        }
        let place = order.iter().position(|name| *name == module).expect(module);
        for path in code
            .lines()
            .filter_map(|line| line.strip_prefix("use crate::"))
        {
            let list = path
                .strip_prefix('{')
                .unwrap_or_else(|| path.split("::").next().unwrap());
            for used in list.split([',', ' ', '}', ';']) {
                imports += 1;
                assert!(!order[..place].contains(&used), "{module} uses {used}");
            }
        }
    }
    assert!(imports > 50);
}
