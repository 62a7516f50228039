//! Keyword abilities: the engine's own, and those that scripts define.

use super::build::subtype;
use super::parser::{Parser, require};
use hotcast_model::syntax::{Context, Node, Term};
use hotcast_model::{Ability, Colors, Filter, KeywordName, Keywords, Ref, Symbol, Types, subtypes};

/// The most words in the name of a keyword.
const LONGEST_NAME: usize = 3;

impl Parser<'_> {
    /// The next `length` words as a script writes a keyword's name.
    fn script_name(&self, length: usize) -> Option<String> {
        let words = self.rest().get(..length)?;
        require(words.iter().all(|word| word.text.starts_with(char::is_alphabetic)))?;
        Some(words.iter().map(|word| &*word.text).collect::<Vec<_>>().join("_").replace('-', "_"))
    }

    /// The longest name that comes next and that `read` makes something of.
    pub fn named<T>(&mut self, read: impl Fn(&Self, &str) -> Option<T>) -> Option<T> {
        let (length, value) = (1..=LONGEST_NAME)
            .rev()
            .find_map(|length| Some((length, read(self, &self.script_name(length)?)?)))?;
        self.skip(length);
        Some(value)
    }

    /// A keyword to look for or remove: "flying", "cycling".
    pub fn keyword_name(&mut self) -> Option<KeywordName> {
        self.named(|p, name| {
            let is_known = Keywords::from_word(name).is_some() || p.keywords.keyword(name).is_some();
            (is_known || matches!(name, "morph" | "kicker") || super::activations::KINDS.contains(&name))
                .then(|| KeywordName::new(name))
        })
    }

    /// Uses the script's keyword `name`.
    pub fn scripted(&self, name: &str, arguments: Vec<Term>) -> Option<Ability> {
        // On an instant or sorcery, a keyword that is also an action is an instruction (rule 702.131a).
        let is_action = self.keywords.defined(hotcast_model::syntax::DefinitionKind::Action, name).is_some();
        require(!(is_action && self.is_spell_card()))?;
        Context::new(self.keywords).expand(&Term::call(name, arguments))?.ok().map(Ability::Keyword)
    }

    /// A line of keywords.
    pub fn keyword_line(&mut self) -> Option<Vec<Ability>> {
        let mut abilities = self.keyword()?;
        while let Some(more) = self.after(",|;", Self::keyword) {
            abilities.extend(more);
        }
        self.eat(".");
        Some(abilities)
    }

    /// One keyword, which "protection from red and from blue" makes two abilities.
    pub fn keyword(&mut self) -> Option<Vec<Ability>> {
        if let Some(abilities) = self.attempt(Self::casting_keyword) {
            return Some(abilities);
        }
        if self.eat("protection") {
            let qualities = self.list("and", |p| p.after("from", Self::protected_quality))?;
            return Some(qualities.into_iter().map(|from| Ability::Protection { from }).collect());
        }
        if self.peek("hexproof from") {
            self.skip(1);
            let qualities = self.list("and", |p| p.after("from", Self::protected_quality))?;
            return Some(
                qualities
                    .into_iter()
                    .map(|from| hotcast_model::BoardAbility::HexproofFrom { from }.into())
                    .collect(),
            );
        }
        let ability = self.first_of(&[
            Self::deck_keyword,
            Self::offering,
            Self::worded_keyword,
            Self::engine_keyword,
            Self::script_keyword,
            Self::landwalk,
            Self::typecycling,
        ])?;
        Some(vec![ability])
    }

    fn engine_keyword(&mut self) -> Option<Ability> {
        if self.eat("enchant") {
            if let Some(what) =
                self.lookup(&[("player", Filter::Player), ("opponent", Filter::Is(Ref::Opponent))])
            {
                return Some(Ability::Enchant { what });
            }
            let noun = self.noun().filter(|noun| noun.head == super::nouns::Head::Permanent)?;
            return Some(Ability::Enchant { what: noun.filter });
        }
        if let Some(multi) = self.lookup(&[("kicker", false), ("multikicker", true)]) {
            return Some(Ability::Kicker { cost: self.keyword_cost()?, multi });
        }
        if self.eat("morph") {
            return Some(Ability::Morph { cost: self.keyword_cost()? });
        }
        let keyword = self.named(|_, name| Keywords::from_word(name))?;
        (!self.peek("from")).then_some(Ability::Builtin(keyword))
    }

    fn protected_quality(&mut self) -> Option<Filter> {
        let colored = Filter::Colorless.negated();
        let fixed = [
            ("everything", Filter::Anything),
            ("all|each color+", colored),
            ("the chosen color", Filter::ChosenColor),
            ("the chosen card? type", Filter::ChosenType),
            ("instants", Filter::Type(Types::INSTANT)),
            ("sorceries", Filter::Type(Types::SORCERY)),
        ];
        self.lookup(&fixed)
            .or_else(|| {
                self.after("the colors of", Self::plain_subject).map(|with| Filter::SharesColor { with })
            })
            .or_else(|| {
                let (comparison, amount) = self.after("mana value", Self::comparison)?;
                Some(Filter::Compare(hotcast_model::Stat::ManaValue, comparison, Box::new(amount)))
            })
            .or_else(|| self.need("each of your opponents").map(|()| Filter::Opponents))
            .or_else(|| self.need("arcane").map(|()| subtype("Arcane")))
            .or_else(|| self.attempt(|p| p.noun().map(|noun| noun.anywhere())))
            .or_else(|| self.adjective())
            .or_else(|| self.card_type().map(|(types, _)| Filter::Type(types)))
    }

    /// The land type or "land" that the next word has before `suffix`, with an adjective before it.
    fn compound(&mut self, suffix: &str) -> Option<Filter> {
        let adjective = self.adjective().or_else(|| self.card_type().map(|(types, _)| Filter::Type(types)));
        let kind = self.take(|word| match word.strip_suffix(suffix)? {
            "land" => Some(Filter::Type(Types::LAND)),
            stem => subtypes::known_name(Symbol::of(stem)).map(subtype),
        })?;
        Some(Filter::all(adjective.into_iter().chain([kind])))
    }

    fn landwalk(&mut self) -> Option<Ability> {
        self.compound("walk").map(|land| Ability::Landwalk { land })
    }

    fn typecycling(&mut self) -> Option<Ability> {
        let filter = self.compound("cycling")?;
        let cost = self.keyword_cost()?;
        self.scripted("typecycling", vec![filter.write(), cost.write()])
    }

    /// A line that only says what colours the card is (rules 604.3 and 702.114).
    pub fn defined_colors(&mut self) -> Option<Colors> {
        let colors = if self.eat("devoid") { Colors::empty() } else { self.after("~ is", Self::colors)? };
        self.full_stop().filter(|()| self.at_end()).map(|()| colors)
    }

    /// "white and blue", "colorless", "all colors"
    pub fn colors(&mut self) -> Option<Colors> {
        let fixed = self.lookup(&[("colorless", Colors::empty()), ("all colors", Colors::all())]);
        fixed.or_else(|| Some(self.list("and", Self::color)?.into_iter().collect()))
    }
}

/// Whether it is a keyword that adds a targeted instruction to its spell, after those that are printed.
pub fn follows_the_spell(ability: &Ability) -> bool {
    let is_aimed = |part: &Ability| matches!(part, Ability::Spell(effect) if effect.any_node(|what: &Ref| matches!(what, Ref::Target { .. })));
    matches!(ability, Ability::Keyword(usage) if usage.abilities.iter().any(is_aimed))
}
