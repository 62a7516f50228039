//! Plugins built against other releases of the API.

use super::*;

#[test]
fn plugins_from_earlier_and_later_apis_play_in_any_load_order() {
    let sandbox = Sandbox::new();
    for name in ["earlier", "later"] {
        fs::copy(built(&format!("fixture_{name}_api")), sandbox.path(&format!("{name}.so"))).unwrap();
        sandbox.write(&format!("{name}.toml"), format!("strategy = \"{name}\""));
    }
    sandbox.write("current.so", rogue(1));
    let digests = [["earlier", "current", "later"], ["later", "current", "earlier"]].map(|order| {
        let plugins = order.map(|name| format!("--plugins {name}.so")).join(" ");
        let (result, errors) = run(
            &sandbox,
            &format!(
                "sim plain-red plain-green --games 2 --builtin --p1 earlier.toml --p2 later.toml {plugins}"
            ),
        );
        assert_eq!(
            (&result["games"], &result["errors"], errors.as_str()),
            (&2.into(), &0.into(), ""),
            "{result}"
        );
        result["digest"].clone()
    });
    assert_eq!(digests[0], digests[1]);
}

#[test]
fn a_changed_type_is_refused_whatever_was_loaded_before() {
    for order in [["changed", "earlier"], ["earlier", "changed"]] {
        let registry = Registry::load(sources(&order.map(|name| built(&format!("fixture_{name}_api")))));
        assert!(
            registry.plugin("earlier").is_ok_and(|plugin| plugin.games().count() == 0)
                && registry.plugin("changed").is_err()
        );
        assert!(matches!(messages(&registry)[..], [only] if only.contains("its ABI is incompatible")));
    }
}
