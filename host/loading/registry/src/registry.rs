//! Everything that is loaded, as one immutable value.

use crate::cards::{CardFile, CardIndex, Shelf, Vocabulary};
use crate::lazy::settled;
use crate::{CardEntry, Unplayable};
use hotcast_import::card_data::Legalities;
use hotcast_index::Index;
use hotcast_loader::files::{Contents, Role, canonical};
use hotcast_loader::plugins::{Builds, Catalog, Found, discover, in_load_order};
use hotcast_loader::{Plugin, PluginError, SourceFile, Sources, UnknownName};
use hotcast_model::syntax::KeywordSource;
use hotcast_players::Profiles;
use hotcast_players::{MAGIC, Profile};
use hotcast_plugin_api::abi::PartKind;
use hotcast_plugin_api::{Playable, RStr};
use hotcast_rules::{FaceId, Pool, PoolBuilder};
use hotcast_text::{Diagnostic, fold_name};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// The cards, decks, profiles and plugins of some [`Sources`] at one moment.
///
/// It never changes: [`Registry::reload`] builds the next one. A [`Pool`] or [`Profile`] taken from
/// it stays valid whatever happens later, so a running game keeps the cards that it started with.
pub struct Registry {
    sources: Sources,
    pub(crate) found: Found,
    builds: Builds,
    plugins: Vec<Plugin>,
    catalog: Catalog,
    cards: CardIndex,
    profiles: Profiles,
    decks: BTreeMap<String, SourceFile>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    with_partial: OnceLock<Arc<Registry>>,
}

#[derive(Debug, thiserror::Error)]
enum UnlinkedCard {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("{name} is not playable ({place}): {why}")]
    Unplayable { name: String, place: String, why: String },
}

impl Registry {
    /// Loads whatever can be loaded. The rest is in [`Registry::diagnostics`].
    pub fn load(sources: Sources) -> Registry {
        Registry::load_with(sources, Builds::default())
    }

    /// The same with the libraries that another registry had built.
    pub fn load_with(sources: Sources, builds: Builds) -> Registry {
        let found = discover(&sources, &builds, &Found::default());
        Registry { builds, ..Registry::assemble(sources, found, &CardIndex::default(), &Profiles::default()) }
    }

    pub fn builds(&self) -> &Builds {
        &self.builds
    }

    /// Reads the sources again. A card, keyword, profile or library that has become broken is
    /// reported, and its last good version stays in use.
    pub fn reload(&self) -> Registry {
        self.reload_with(self.builds.clone())
    }

    pub(crate) fn reload_with(&self, builds: Builds) -> Registry {
        let found = discover(&self.sources, &builds, &self.found);
        let mut next = Registry::assemble(self.sources.clone(), found, &self.cards, &self.profiles);
        next.diagnostics.extend(next.cards.faults_since(&self.cards));
        Registry { builds, ..next }
    }

    /// The same, but letting a card play without its unread lines.
    pub fn with_partial(self: &Arc<Registry>) -> Arc<Registry> {
        if self.sources.partial {
            return self.clone();
        }
        let sources = Sources { partial: true, ..self.sources.clone() };
        let make = || Registry {
            builds: self.builds.clone(),
            ..Registry::assemble(sources, self.found.clone(), &self.cards, &self.profiles)
        };
        settled(&self.with_partial, || Arc::new(make())).clone()
    }

    /// The same with no plugins but this one and those that it needs.
    pub fn only(&self, plugin: &str) -> Result<Registry, UnknownName> {
        let kept = self.plugin(plugin)?.with_needs(&self.plugins);
        Ok(self.with_plugins(|name| kept.contains(&name)))
    }

    /// The same without this plugin and those that need it.
    pub fn without(&self, plugin: &str) -> Registry {
        self.with_plugins(|name| name != plugin)
    }

    fn with_plugins(&self, is_kept: impl Fn(&str) -> bool) -> Registry {
        let plugins = self.plugins.iter().filter(|plugin| is_kept(plugin.name())).cloned().collect();
        let found = Found { plugins, ..Found::default() };
        Registry::assemble(self.sources.clone(), found, &self.cards.stale_part(), &self.profiles)
    }

    pub(crate) fn card_files(&self) -> &[Arc<CardFile>] {
        &self.cards.files
    }

    fn assemble(sources: Sources, found: Found, old_cards: &CardIndex, old_profiles: &Profiles) -> Registry {
        let mut faults = found.diagnostics.clone();
        let plugins = in_load_order(&found.plugins, &mut faults);
        let catalog = Catalog::new(&plugins, &mut faults);
        let bundled = Contents::embedded("bundled", sources.bundle.files.iter().copied());

        let mut shelf = Shelf::new(&old_cards.files);
        shelf.add_contents(&bundled, None);
        plugins.iter().for_each(|plugin| shelf.add_contents(&plugin.contents, Some(plugin.name())));
        sources.fetched_cards().iter().filter(|path| path.exists()).for_each(|path| shelf.add_data(path));
        let own_cards = sources.own("cards").filter(|path| path.is_dir() && !sources.cards.contains(path));
        own_cards.iter().chain(&sources.cards).for_each(|path| shelf.add_path(path));
        let files = shelf.finish();
        let vocabulary = Vocabulary::new(&files, &catalog, &old_cards.vocabulary, &mut faults);
        let cards =
            CardIndex::new(files, Index::new(sources.bundle.index), vocabulary, old_cards, &mut faults);

        let saved = sources.data_folder.as_deref().map(Contents::read).unwrap_or_default();
        let saved = |role| saved.with_role(role).map(|file| (file.stem(), file.clone()));
        let mut decks = by_name("deck", Role::Deck, &bundled, &plugins, &mut faults);
        decks.extend(saved(Role::Deck));
        let named = by_name("profile", Role::Profile, &bundled, &plugins, &mut faults)
            .into_iter()
            .chain(saved(Role::Profile))
            .map(|(name, file)| (name, Ok(file)));
        let own =
            sources.profiles.iter().map(|path| (path.to_string_lossy().into_owned(), SourceFile::read(path)));
        let profiles = Profiles::new(named.chain(own), &catalog, old_profiles, &mut faults);
        Registry {
            sources,
            found,
            builds: Builds::default(),
            plugins,
            catalog,
            cards,
            profiles,
            decks,
            diagnostics: faults,
            with_partial: OnceLock::new(),
        }
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Plugins that didn't load, faults in files, clashes, and the errors of cards that a reload
    /// changed. Other cards' faults are in [`CardEntry::diagnostics`].
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The card of this name, whatever its letter case, accents, ligatures and apostrophes.
    pub fn card(&self, name: &str) -> Result<&CardEntry, UnknownName> {
        self.cards.get(name).ok_or_else(|| UnknownName::new("card", name, self.card_names()))
    }

    /// The same without the search for what was meant, which takes milliseconds for each unknown name.
    pub fn find_card(&self, name: &str) -> Option<&CardEntry> {
        self.cards.get(name)
    }

    /// Whether a game may have this card: whole, or under [`Sources::partial`] without its unread lines.
    pub fn admits(&self, card: &CardEntry) -> bool {
        card.is_playable() || self.sources.partial && card.partial_card().is_some()
    }

    /// Why it isn't admitted, if it isn't.
    pub fn refusal(&self, card: &CardEntry) -> Option<String> {
        let problem = card.problem().filter(|_| !self.admits(card))?;
        Some(match (card.partial_card(), self.sources.partial) {
            (Some(_), _) => format!("{problem} (--partial plays it without what isn't read)"),
            (None, true) => format!("{problem} (it can't do without that, even under --partial)"),
            (None, false) => problem,
        })
    }

    /// Every card, in order of name.
    pub fn cards(&self) -> impl Iterator<Item = &CardEntry> {
        self.cards_named("")
    }

    /// Those with this in their name, which are found without compiling any other.
    pub fn cards_named(&self, part: &str) -> impl Iterator<Item = &CardEntry> + use<'_> {
        let part = fold_name(part);
        let listed = self.cards.listed().into_iter().filter(move |listed| listed.folded.contains(&part));
        listed.map(|listed| self.cards.entry(listed))
    }

    /// The names of [`Registry::cards`], for far less work.
    pub fn card_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.cards.listed().into_iter().map(|listed| listed.name)
    }

    /// A few thousand cards that stand for all, to draw partners and random decks from: every script that
    /// someone keeps, and a fixed share of the generated ones in which each type and subtype occurs.
    pub fn sample(&self) -> impl Iterator<Item = &CardEntry> {
        self.cards.sample()
    }

    /// Where a card may be played, by the card data that is loaded or else by the bundle.
    pub fn legalities(&self, card: &CardEntry) -> Option<Legalities> {
        self.cards.legalities(card)
    }

    /// Every definition in a file or under a folder, the overridden ones too.
    pub fn cards_in(&self, path: &Path) -> impl Iterator<Item = &CardEntry> + use<'_> {
        let wanted = canonical(path);
        let files = self.cards.files.iter().map(|file| file.path());
        let files: Vec<&Path> =
            files.filter(|file| file.starts_with(path) || canonical(file).starts_with(&wanted)).collect();
        self.cards.definitions().filter(move |entry| files.contains(&entry.source().path.as_path()))
    }

    /// Whether it has this script file just as it is on disk now, or lacks it because it is gone.
    pub fn has_read_card_file(&self, path: &Path) -> bool {
        let folder = |path: &Path| path.parent().map(canonical);
        let mut namesakes =
            self.cards.files.iter().filter(|file| file.path().file_name() == path.file_name());
        let loaded = namesakes.find(|file| folder(file.path()) == folder(path));
        loaded.map(|file| file.bytes()) == std::fs::read(path).ok().as_deref()
    }

    /// Every definition that a plugin brings.
    pub fn cards_of<'a>(&'a self, plugin: &'a str) -> impl Iterator<Item = &'a CardEntry> {
        self.cards.definitions().filter(move |entry| entry.source().plugin.as_deref() == Some(plugin))
    }

    /// Those of these cards that a user or a plugin has changed from the bundled card, or from another
    /// plugin's, by its script or by a keyword that it uses. In order of name, each once.
    pub fn overrides<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        self.cards.overrides(names)
    }

    /// The keywords that scripts define.
    pub fn keywords(&self) -> &(dyn KeywordSource + Sync) {
        &*self.cards.vocabulary
    }

    /// The native parts and hooks that scripts can call.
    pub fn natives(&self) -> &dyn hotcast_rules::NativeSource {
        &*self.cards.vocabulary
    }

    pub fn keyword_names(&self) -> Vec<String> {
        self.keywords().keyword_names()
    }

    /// Links these cards and game-wide hooks for a match, and gives the face of each name in order.
    pub fn pool<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
        rules: &[String],
    ) -> Result<(Pool, Vec<FaceId>), Unplayable> {
        let mut pool = PoolBuilder::new(&*self.cards.vocabulary);
        let (mut faults, mut linked) = (Vec::new(), HashMap::new());
        let mut face = |name: &'a str| {
            *linked.entry(name).or_insert_with(|| {
                self.link(&mut pool, name).unwrap_or_else(|why| {
                    faults.push((name.to_owned(), why.to_string()));
                    FaceId::BLANK
                })
            })
        };
        let faces = names.into_iter().map(&mut face).collect();
        for rule in rules {
            let added = match self.rules().any(|known| known == rule) {
                true => pool.add_rule(rule).map_err(|why| format!("the rule `{rule}` can't be used: {why}")),
                false => Err(UnknownName::new("rule", rule, self.rules()).to_string()),
            };
            faults.extend(added.err().map(|why| (rule.clone(), why)));
        }
        if faults.is_empty() { Ok((pool.finish(), faces)) } else { Err(Unplayable { faults }) }
    }

    /// Whether a card that is in no file yet could be played.
    pub fn try_linking(&self, card: &hotcast_model::Card) -> Result<(), String> {
        PoolBuilder::new(&*self.cards.vocabulary).add(card).map(drop).map_err(|why| why.to_string())
    }

    fn link(&self, pool: &mut PoolBuilder, name: &str) -> Result<FaceId, UnlinkedCard> {
        let entry = self.card(name)?;
        let unplayable = |why| UnlinkedCard::Unplayable {
            name: entry.name().to_owned(),
            place: entry.source().to_string(),
            why,
        };
        match self.refusal(entry) {
            Some(problem) => Err(unplayable(problem)),
            None => pool.add(entry.played_card()).map_err(|why| unplayable(why.to_string())),
        }
    }

    /// The hooks, any of which can be put in force for a whole game.
    pub fn rules(&self) -> impl Iterator<Item = &str> {
        self.catalog
            .parts
            .entries
            .iter()
            .filter(|(_, part)| part.entry.kind == PartKind::HOOK)
            .map(|(name, _)| *name)
    }

    /// The decks of the bundle and of plugins, in order of name.
    pub fn decks(&self) -> impl Iterator<Item = (&str, &SourceFile)> {
        self.decks.iter().map(|(name, file)| (name.as_str(), file))
    }

    pub fn deck(&self, name: &str) -> Result<&SourceFile, UnknownName> {
        let plain = |name: &str| fold_name(&name.replace(['-', '_'], " "));
        let found = self
            .decks
            .get(name)
            .or_else(|| self.decks().find(|(known, _)| plain(known) == plain(name)).map(|(_, file)| file));
        found.ok_or_else(|| UnknownName::new("deck", name, self.decks().map(|(known, _)| known)))
    }

    /// The profile in this file, or else the one of this name. `profile+evaluator` is that profile
    /// with another evaluator.
    pub fn profile(&self, name_or_path: &str) -> Result<Arc<Profile>, Diagnostic> {
        self.profiles.get(name_or_path, &self.catalog).map(Arc::new)
    }

    /// A profile that isn't saved anywhere. `name` stands for its file.
    pub fn profile_from_text(&self, name: &str, text: &str) -> Result<Arc<Profile>, Diagnostic> {
        let file = SourceFile { path: name.into(), bytes: text.as_bytes().to_vec().into() };
        Profile::read(name, &file, None, &self.catalog).map(Arc::new)
    }

    /// The profile in a file that may be compiled in, or overridden by another of its name.
    pub fn profile_in(&self, file: &SourceFile) -> Result<Arc<Profile>, Diagnostic> {
        Profile::read(&file.stem(), file, None, &self.catalog).map(Arc::new)
    }

    /// The profile of this name, which is never taken for a file's.
    pub fn named_profile(&self, name: &str) -> Result<Arc<Profile>, Diagnostic> {
        self.profiles.named(name, &self.catalog).map(Arc::new)
    }

    pub fn profile_names(&self) -> impl Iterator<Item = &str> {
        self.profiles.names()
    }

    /// The plugins, in load order.
    pub fn plugins(&self) -> &[Plugin] {
        &self.plugins
    }

    pub fn plugin(&self, name: &str) -> Result<&Plugin, UnknownName> {
        let found = self.plugins.iter().find(|plugin| plugin.name() == name);
        found.ok_or_else(|| UnknownName::new("plugin", name, self.plugins.iter().map(Plugin::name)))
    }

    /// Refuses a name that is neither Magic's nor that of a plugin's game.
    pub fn require_game(&self, name: &str) -> Result<(), UnknownName> {
        let known = || self.catalog.games.entries.keys().copied().chain([MAGIC]);
        if known().any(|game| game == name) { Ok(()) } else { Err(UnknownName::new("game", name, known())) }
    }

    /// The start of a plugin's game, or the position that `text` describes.
    pub fn start_game(&self, name: &str, text: Option<&str>) -> Result<Playable<'static>, PluginError> {
        let game = self.catalog.games.get(name).map_err(|unknown| PluginError(unknown.to_string()))?;
        let started = (game.entry.start)(text.map(RStr::from).into()).into_result();
        started.map(Playable::from).map_err(|error| PluginError(format!("{}: {error}", game.label)))
    }
}

impl hotcast_players::ProfileSource for Registry {
    fn profile(&self, reference: &str) -> Result<Arc<Profile>, Diagnostic> {
        Registry::profile(self, reference)
    }
}

/// Decks or profiles by the names of their files. A plugin's replace the bundle's.
fn by_name(
    kind: &str,
    role: Role,
    bundled: &Contents,
    plugins: &[Plugin],
    faults: &mut Vec<Diagnostic>,
) -> BTreeMap<String, SourceFile> {
    let mut named: BTreeMap<String, SourceFile> = BTreeMap::new();
    for file in plugins.iter().flat_map(|plugin| plugin.contents.with_role(role)) {
        if let Some(earlier) =
            named.insert(file.stem(), file.clone()).filter(|earlier| earlier.bytes != file.bytes)
        {
            let message =
                format!("the {kind} `{}` is also {}; this one is used", file.stem(), earlier.path.display());
            faults.push(Diagnostic::error(&file.path, 0, message));
        }
    }
    for file in bundled.with_role(role) {
        named.entry(file.stem()).or_insert_with(|| file.clone());
    }
    named
}
