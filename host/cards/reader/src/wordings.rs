//! The wordings that scripts give to their keywords, actions, tokens and ability words.

use super::build::{ONE, both, gains, static_ability};
use super::discourse::Sort;
use super::parser::{Parser, require};
use super::{wording, words};
use hotcast_model::syntax::{Context, DefinitionKind, KeywordDefinition, Node, Piece, Takes, Term, pieces};
use hotcast_model::{Ability, Activated, Condition, Reaction, Ref, Static, Token};

/// The most words in an ability word.
const LONGEST_LABEL: usize = 20;

/// How a wording's first word may differ from the way that it is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Exact,
    /// With or without its "-s".
    Present,
    Past,
    /// With "-ing".
    Gerund,
}

fn without_s(word: &str) -> impl Iterator<Item = &str> {
    [Some(word), word.strip_suffix('s'), word.strip_suffix("es")].into_iter().flatten()
}

fn is_form_of(found: &str, word: &str, form: Form) -> bool {
    let is_plain = |plain: &str| without_s(word).any(|stem| stem == plain);
    let with_y = |ending| found.strip_suffix(ending).is_some_and(|stem| is_plain(&format!("{stem}y")));
    match form {
        Form::Exact => found == word,
        Form::Present => is_plain(found) || without_s(found).any(|stem| stem == word) || with_y("ies"),
        Form::Gerund => {
            found.strip_suffix("ing").is_some_and(|stem| is_plain(stem) || is_plain(&format!("{stem}e")))
        }
        Form::Past => {
            let stem = found.strip_suffix("ed");
            let undoubled =
                stem.and_then(|stem| stem.strip_suffix(|last| stem.ends_with(&format!("{last}{last}"))));
            [stem, undoubled, stem.and(found.strip_suffix('d'))].into_iter().flatten().any(is_plain)
                || with_y("ied")
        }
    }
}

impl<'a> Parser<'a> {
    /// Takes the words of a script's text if they come next.
    pub fn say(&mut self, text: &str, form: Form) -> Option<()> {
        // Nearly every try fails, and this spares splitting the text.
        let initial = |text: &str| text.trim_start().chars().next().map(|first| first.to_ascii_lowercase());
        let next = self.rest().first().map(|word| word.written).unwrap_or_default();
        require(initial(text).is_none_or(|first| !first.is_ascii() || initial(next) == Some(first)))?;
        let wanted = wording::modernise(words::split(text, &[]));
        let fits = |(index, word): (usize, &words::Word)| {
            let found = self.rest().get(index);
            let form = if index == 0 { form } else { Form::Exact };
            let is_noun = index + 1 == wanted.len()
                && found.is_some_and(|it| it.text.strip_suffix('s') == Some(&word.text));
            found.is_some_and(|found| is_form_of(&found.text, &word.text, form))
                || (is_noun && text.starts_with(' '))
        };
        require(wanted.iter().enumerate().all(fits))?;
        self.skip(wanted.len());
        Some(())
    }

    /// What `rule` makes of the definition and the wording with which it takes the most words.
    pub fn longest_defined<T>(
        &mut self,
        kind: DefinitionKind,
        rule: impl Fn(&mut Self, &'a KeywordDefinition, &str) -> Option<T>,
    ) -> Option<T> {
        let (mut best, mut fewest_left) = (None, usize::MAX);
        for definition in self.lexicon.beginning(kind, self.rest().first()?.written) {
            for wording in definition.wordings() {
                let mut left = usize::MAX;
                self.sees(|p| rule(p, definition, &wording).map(|_| left = p.rest().len()));
                if left < fewest_left {
                    (best, fewest_left) = (Some((definition, wording)), left);
                }
            }
        }
        let (definition, wording) = best?;
        self.attempt(|p| rule(p, definition, &wording))
    }

    /// Reads a wording from just after its subject, and gives the use of the definition that it is.
    pub fn use_of(
        &mut self,
        definition: &KeywordDefinition,
        wording: &str,
        subject: Option<&Ref>,
    ) -> Option<Term> {
        let has_subject = definition.parameters.iter().any(|it| it.takes() == Takes::Subject);
        require(has_subject == subject.is_some())?;
        // Any ability will do until those below are known.
        let unsaid = |takes| if takes == Takes::Below { Term::word("flying") } else { ONE.write() };
        let mut arguments: Vec<Term> = definition.parameters.iter().map(|it| unsaid(it.takes())).collect();
        let mut form = match definition.kind {
            DefinitionKind::Action if self.previous_word() == "by" => Form::Gerund,
            DefinitionKind::Action => Form::Present,
            _ => Form::Exact,
        };
        for piece in pieces(wording) {
            match piece {
                Piece::Words(text) => self.say(text, std::mem::replace(&mut form, Form::Exact))?,
                Piece::Slot(name) => {
                    let place = definition.parameters.iter().position(|it| it.name == name)?;
                    arguments[place] = match definition.parameters[place].takes() {
                        Takes::Subject => subject?.write(),
                        Takes::Below => return None,
                        Takes::Amount if definition.kind == DefinitionKind::Keyword => {
                            self.numeral()?.write()
                        }
                        Takes::Amount => self.count()?.write(),
                        Takes::Object => {
                            self.objects().and_then(|mention| self.said.handle(&mention))?.write()
                        }
                        Takes::Player => self.player()?.write(),
                        Takes::Subtype => hotcast_model::Filter::Subtype(self.subtype()?.0).write(),
                        Takes::Filter => {
                            self.attempt(Self::indefinite).or_else(|| self.noun())?.filter.write()
                        }
                        Takes::Cost => match self.attempt(Self::mana) {
                            Some(mana) => mana.write(),
                            None => self.aside(Self::cost)?.write(),
                        },
                    };
                }
            }
        }
        Some(Term::call(&definition.name, arguments))
    }

    /// A keyword with a `says` line.
    pub fn worded_keyword(&mut self) -> Option<Ability> {
        let term = self.longest_defined(DefinitionKind::Keyword, |p, it, wording| {
            // The bare name of a variant is no reason to leave what follows unread.
            p.use_of(it, wording, None)
                .filter(|_| !it.is_set("kind_of") || p.at_end() || p.peek(",|.|;"))
                .filter(|_| !it.name.ends_with("_as_spell"))
        })?;
        Context::new(self.keywords).expand(&term)?.ok().map(Ability::Keyword)
    }

    /// "Treasure token", "Monster Role tokens"
    pub fn defined_token(&mut self) -> Option<Token> {
        let definition = self.longest_defined(DefinitionKind::Token, |p, definition, wording| {
            p.say(wording, Form::Exact).and_then(|()| p.need("token+")).map(|()| definition)
        })?;
        Token::read(&Term::word(&definition.name), &Context::new(self.keywords)).ok()
    }

    /// The subtype of this name that a script's token brings.
    pub fn token_subtype(&self, word: &str) -> Option<hotcast_model::Name> {
        let mut tokens = self.lexicon.beginning(DefinitionKind::Token, word);
        let definition = tokens.find(|it| it.name.eq_ignore_ascii_case(word))?;
        let token = Token::read(&Term::word(&definition.name), &Context::new(self.keywords)).ok()?;
        token.types.subtypes.into_iter().find(|name| name.as_str().eq_ignore_ascii_case(word))
    }

    /// A label that a script declares, and its dash.
    pub fn ability_word(&mut self) -> Option<&'a KeywordDefinition> {
        require(self.rest().iter().take(LONGEST_LABEL + 1).any(|word| word.text == "—"))?;
        self.longest_defined(DefinitionKind::AbilityWord, |p, definition, wording| {
            p.say(wording, Form::Exact).and_then(|()| p.need("—")).map(|()| definition)
        })
    }

    /// A line, which may begin with a label that makes it work only for a while.
    pub fn labelled_line(&mut self) -> Option<Vec<Ability>> {
        let Some(proviso) = self.attempt(|p| p.ability_word()?.setting("while")) else { return self.line() };
        let condition = Condition::read(proviso, &Context::new(self.keywords)).ok()?;
        require(!self.is_spell_card())?;
        self.line()?.into_iter().map(|ability| only_while(&condition, ability)).collect()
    }

    /// What the target that an action declares can be called afterwards.
    pub fn sort_of_target(declaration: &Ref) -> Sort {
        let Ref::Target { filter, count, any_number, .. } = declaration else { return Sort::ANY_TARGET };
        let (mut sort, mut is_known) =
            (Sort::object(Default::default(), hotcast_model::Zone::BATTLEFIELD), false);
        let parts = if let hotcast_model::Filter::All(parts) = &**filter {
            &parts[..]
        } else {
            std::slice::from_ref(&**filter)
        };
        for part in parts {
            use hotcast_model::Filter::{In, Is, Permanent, Player, Type};
            match part {
                Type(types) => sort.types |= *types,
                In { zone } => sort.zone = *zone,
                Player | Is(Ref::Opponent) => sort = Sort::PLAYER,
                Permanent => {}
                _ => continue,
            }
            is_known = true;
        }
        Sort { plural: **count != ONE || *any_number, ..if is_known { sort } else { Sort::ANY_TARGET } }
    }
}

/// The ability as one that works only while the condition holds, in whichever zone it works (rule 702.178b).
pub fn only_while(proviso: &Condition, mut ability: Ability) -> Option<Ability> {
    match &mut ability {
        Ability::Activated(Activated { condition, .. })
        | Ability::Triggered(Reaction { condition, .. })
        | Ability::Replacement(Reaction { condition, .. })
        | Ability::Static(Static { condition, .. }) => {
            *condition = both(Some(proviso.clone()), condition.take())
        }
        Ability::Builtin(_) | Ability::Protection { .. } | Ability::Landwalk { .. } => {
            return Some(static_ability(Ref::This, vec![gains(ability)], Some(proviso.clone())));
        }
        Ability::Casting(hotcast_model::CastAbility::Castable { terms, .. }) => {
            terms.push(hotcast_model::CastTerm::OnlyIf { condition: proviso.clone() })
        }
        _ => return None,
    }
    Some(ability)
}
