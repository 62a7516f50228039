//! Load order: as found, except that a plugin comes after those that it needs.

use super::Plugin;
use hotcast_text::Diagnostic;

/// Leaves out and reports each plugin whose needs can't be met.
pub fn in_load_order(found: &[Plugin], diagnostics: &mut Vec<Diagnostic>) -> Vec<Plugin> {
    let (mut waiting, mut loaded): (Vec<&Plugin>, Vec<Plugin>) = (found.iter().collect(), Vec::new());
    while let Some(next) = waiting.iter().position(|plugin| unmet_need(plugin, &loaded, found).is_none()) {
        loaded.push(waiting.remove(next).clone());
    }
    for plugin in waiting {
        let why = unmet_need(plugin, &loaded, found).unwrap_or_default();
        let message = format!("plugin `{}` was not loaded: {why}", plugin.name());
        diagnostics.push(Diagnostic::error(&plugin.location(), 0, message));
    }
    loaded
}

fn unmet_need(plugin: &Plugin, loaded: &[Plugin], found: &[Plugin]) -> Option<String> {
    plugin.manifest.needs.iter().find_map(|(name, wanted)| match named(found, name) {
        None => {
            let hint = hotcast_model::did_you_mean(name, found.iter().map(Plugin::name));
            Some(format!("it needs the plugin `{name}`, which isn't there{hint}"))
        }
        Some(other) if !wanted.matches(&other.manifest.version) => Some(format!(
            "it needs `{name}` {wanted}, and {} is {}",
            other.location().display(),
            other.version()
        )),
        Some(_) if named(loaded, name).is_some() => None,
        Some(other) if other.with_needs(found).contains(&plugin.name()) => {
            Some(format!("it and `{name}` need each other"))
        }
        Some(_) => Some(format!("it needs the plugin `{name}`, which was not loaded")),
    })
}

fn named<'a>(plugins: &'a [Plugin], name: &str) -> Option<&'a Plugin> {
    plugins.iter().find(|plugin| plugin.name() == name)
}

impl Plugin {
    /// Its name, and those of all that it needs, however indirectly.
    pub fn with_needs<'a>(&'a self, plugins: &'a [Plugin]) -> Vec<&'a str> {
        let mut names = vec![self.name()];
        let mut next = 0;
        while let Some(&name) = names.get(next) {
            for need in named(plugins, name).into_iter().flat_map(Plugin::needs) {
                if !names.contains(&need) {
                    names.push(need);
                }
            }
            next += 1;
        }
        names
    }
}
