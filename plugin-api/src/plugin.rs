//! Listing what a plugin provides.

use crate::abi::{EvaluatorEntry, File, GameEntry, Part, PartKind, Root, RootRef, StrategyEntry};
use crate::glue::{self, PartCode};
use crate::magic::{Call, Hook, MagicRef, NativeEffect, NativeStatic};
use crate::{Evaluator, Game, Strategy};
use abi_stable::prefix_type::PrefixTypeTrait;
use include_dir::Dir;

/// What a plugin provides, filled in by the function given to [`export_plugin!`](crate::export_plugin).
/// Names are shared by all plugins, and the host reports a clash.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// fn register(plugin: &mut Plugin) {
///     plugin
///         .condition("even_life", |game, call| game.player(call.controller).life % 2 == 0)
///         .amount("turn_number", |game, _| game.turn().number as i32)
///         .file("cards/odd.cards", b"card Odd Rock\n  cost 1\n  type Artifact\n");
/// }
/// ```
#[derive(Default)]
pub struct Plugin {
    files: Vec<File>,
    parts: Vec<Part>,
    strategies: Vec<StrategyEntry>,
    evaluators: Vec<EvaluatorEntry>,
    games: Vec<GameEntry>,
}

impl Plugin {
    /// A strategy, which a profile names with `strategy = "name"`.
    pub fn strategy<S: Strategy>(&mut self, name: &'static str) -> &mut Self {
        self.strategies.push(StrategyEntry { name: name.into(), create: glue::create_strategy::<S> });
        self
    }

    /// An evaluator, which a profile names with `evaluator = "name"`.
    pub fn evaluator<E: Evaluator>(&mut self, name: &'static str) -> &mut Self {
        self.evaluators.push(EvaluatorEntry { name: name.into(), create: glue::create_evaluator::<E> });
        self
    }

    /// A game.
    pub fn game<G: Game + 'static>(&mut self) -> &mut Self {
        self.games.push(GameEntry { name: G::NAME.into(), start: glue::start_game::<G> });
        self
    }

    /// An effect, which a script calls as `native("name")`.
    pub fn effect<E: NativeEffect>(&mut self, name: &'static str, effect: E) -> &mut Self {
        let (summary, fragments) =
            (effect.summary().into(), E::FRAGMENTS.iter().map(|&text| text.into()).collect());
        self.part(Part { summary, fragments, ..glue::EffectCode(effect).into_part(name, PartKind::EFFECT) })
    }

    /// A condition, which a script calls as `native("name")`. In a filter, it tests `call.affected`.
    pub fn condition(
        &mut self,
        name: &'static str,
        test: impl Fn(&MagicRef, &Call) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.part(glue::ConditionCode(test).into_part(name, PartKind::CONDITION))
    }

    /// An amount, which a script calls as `native("name")`.
    pub fn amount(
        &mut self,
        name: &'static str,
        amount: impl Fn(&MagicRef, &Call) -> i32 + Send + Sync + 'static,
    ) -> &mut Self {
        self.part(glue::AmountCode(amount).into_part(name, PartKind::AMOUNT))
    }

    /// A continuous effect, which a script calls as `native("name")`.
    pub fn static_ability<S: NativeStatic>(&mut self, name: &'static str, ability: S) -> &mut Self {
        let summary = ability.summary().into();
        self.part(Part {
            summary,
            layer: S::LAYER,
            ..glue::StaticCode(ability).into_part(name, PartKind::STATIC)
        })
    }

    /// A rules hook, for `hook("name")` on a card or `--rule name` on a run.
    pub fn hook<H: Hook>(&mut self, name: &'static str, hook: H) -> &mut Self {
        self.part(Part {
            summary: hook.summary().into(),
            fragments: H::FRAGMENTS.iter().map(|&text| text.into()).collect(),
            mode: H::MODE,
            events: H::EVENTS.into(),
            ..glue::HookCode(hook).into_part(name, PartKind::HOOK)
        })
    }

    /// Compiles in one file of the plugin's folder, such as `cards/set.cards`, so that the library
    /// works alone. Where the library is found inside its folder, the files there are used instead.
    pub fn file(&mut self, path: &str, bytes: &'static [u8]) -> &mut Self {
        self.files.push(File { path: path.into(), bytes: bytes.into() });
        self
    }

    /// Compiles in a [`folder!`](crate::folder) of files as `path`, like [`Plugin::file`].
    pub fn folder(&mut self, path: &str, folder: &Dir<'static>) -> &mut Self {
        for file in folder.files() {
            let inner = file.path().to_string_lossy().replace('\\', "/");
            self.file(&format!("{path}/{inner}"), file.contents());
        }
        folder.dirs().fold(self, |plugin, inner| plugin.folder(path, inner))
    }

    fn part(&mut self, part: Part) -> &mut Self {
        self.parts.push(part);
        self
    }

    /// The root table, which lasts as long as the process.
    pub fn into_root(self, name: &'static str, version: &'static str) -> RootRef {
        Root {
            name: name.into(),
            version: version.into(),
            connect: glue::connect,
            files: (&*self.files.leak()).into(),
            parts: (&*self.parts.leak()).into(),
            strategies: (&*self.strategies.leak()).into(),
            evaluators: (&*self.evaluators.leak()).into(),
            games: (&*self.games.leak()).into(),
        }
        .leak_into_prefix()
    }
}
