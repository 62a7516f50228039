//! Nouns with their adjectives: "nontoken artifact or enchantment", "red creature card".

use super::build::subtype;
use super::discourse::Sort;
use super::parser::{Parser, require};
use super::plurals::{UNCHANGING, singulars};
use hotcast_model::{
    Amount, CastFact, Colors, Comparison, CounterKind, FaceFact, Filter, KeywordName, Name, QueryFact, Stat,
    Symbol, Types, Zone, subtypes,
};

/// A kind of object.
#[derive(Clone, Debug)]
pub struct Noun {
    /// Its characteristics, without what `head` and the zone add.
    pub filter: Filter,
    pub head: Head,
    /// The zone is `NOWHERE` for a card or source whose place the text hasn't given.
    pub sort: Sort,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Head {
    /// A type, subtype or "permanent" alone means a permanent (rule 109.2).
    Permanent,
    Card,
    Spell,
    Source,
}

impl Noun {
    /// The filter that finds such objects, if the text says where they are.
    pub fn located(&self) -> Option<Filter> {
        let is_mixed = self.head == Head::Source && self.filter.stated_zones().is_some();
        require(self.sort.zone != Zone::NOWHERE || is_mixed)?;
        Some(self.anywhere())
    }

    /// The filter that tests an object that is already known.
    pub fn anywhere(&self) -> Filter {
        match self.head {
            Head::Spell => Filter::all([self.filter.clone(), Filter::Spell]),
            Head::Card => Filter::all([Filter::Card, self.filter.clone()]),
            _ => self.filter.clone(),
        }
    }

    pub fn narrow(&mut self, filter: Filter) {
        self.filter = Filter::all([std::mem::replace(&mut self.filter, Filter::Anything), filter]);
    }
}

/// One of the alternatives of a noun phrase.
#[derive(Clone, Default)]
struct Group {
    adjectives: Vec<Filter>,
    nouns: Vec<Filter>,
    head: Option<Head>,
    types: Types,
    plural: bool,
    /// Its noun is the same in the plural.
    is_unchanging: bool,
}

impl Group {
    fn is_adjectival(&self) -> bool {
        self.nouns.is_empty() && self.head.is_none()
    }

    fn filter(&self) -> Filter {
        Filter::all(self.adjectives.iter().chain(&self.nouns).cloned())
    }
}

const STATES: &[(&str, Filter)] = &[
    ("tapped", Filter::Tapped),
    ("untapped", Filter::Untapped),
    ("attacking", Filter::Attacking),
    ("blocking", Filter::Blocking),
    ("blocked", Filter::Blocked),
    ("unblocked", Filter::Unblocked),
    ("colorless", Filter::Colorless),
    ("multicolored", Filter::Multicolored),
    ("monocolored", Filter::Monocolored),
    ("face-down", Filter::FaceDown),
    ("modified", Filter::Query(QueryFact::Modified)),
    ("double-faced", Filter::Faces(FaceFact::DoubleFaced)),
    ("transformed", Filter::Faces(FaceFact::Transformed)),
    ("kicked", Filter::Casting(CastFact::WasKicked)),
];

fn state(word: &str) -> Option<Filter> {
    let supertype = Types::from_word(word).filter(|types| Types::SUPERTYPES.contains(*types));
    let listed = || STATES.iter().find(|(name, _)| *name == word).map(|(_, filter)| filter.clone());
    supertype.map(Filter::Type).or_else(|| Colors::from_word(word).map(Filter::Color)).or_else(listed)
}

/// Rule 700.6.
fn historic() -> Filter {
    Filter::either([Filter::Type(Types::ARTIFACT), Filter::Type(Types::LEGENDARY), subtype("Saga")])
}

/// Of a card in exile (rule 702.62b).
fn suspended() -> Filter {
    let has_time = Filter::WithCounter { kind: CounterKind::new("time") };
    Filter::all([Filter::With { keyword: KeywordName::new("suspend") }, has_time])
}

/// Rule 700.12.
fn outlaw() -> Filter {
    Filter::either(["Assassin", "Mercenary", "Pirate", "Rogue", "Warlock"].map(subtype))
}

impl Parser<'_> {
    pub fn color(&mut self) -> Option<Colors> {
        self.take(Colors::from_word)
    }

    /// A card type, and whether it is plural.
    pub fn card_type(&mut self) -> Option<(Types, bool)> {
        self.take(|word| {
            let singular = if word == "sorceries" { Some("sorcery") } else { word.strip_suffix('s') };
            let types = Types::from_word(singular.unwrap_or(word))?;
            (!Types::SUPERTYPES.contains(types)).then_some((types, singular.is_some()))
        })
    }

    /// A subtype that the rules list or that this card has, and whether it is plural.
    pub fn subtype(&mut self) -> Option<(Name, bool)> {
        let word = self.rest().first().filter(|word| word.written.starts_with(char::is_uppercase))?;
        // A card may be named for a subtype.
        if word.is_name
            && matches!(self.previous_word(), "a" | "an" | "each" | "another" | "target" | "attacking")
        {
            let name = self.subtype_called(word.written)?;
            self.skip(1);
            return Some((name, false));
        }
        // Some are written as two words: "Urza's", "Time Lord".
        let gap = if self.ahead(1) == "'s" { "" } else { " " };
        let is_followed = !gap.is_empty()
            || self.rest().get(2).is_some_and(|next| next.written.starts_with(char::is_uppercase));
        if is_followed
            && let Some(name) = self.subtype_called(&format!("{}{gap}{}", word.text, self.ahead(1)))
        {
            self.skip(2);
            return Some((name, false));
        }
        let found = self.subtype_called(&word.text).map(|name| (name, false));
        let found =
            found.or_else(|| singulars(&word.text).find_map(|it| Some((self.subtype_called(&it)?, true))))?;
        self.skip(1);
        Some(found)
    }

    fn subtype_called(&self, word: &str) -> Option<Name> {
        let own = || self.face.subtypes.iter().find(|name| name.as_str().eq_ignore_ascii_case(word)).cloned();
        let listed = subtypes::known_name(Symbol::of(word)).filter(|name| name.eq_ignore_ascii_case(word));
        listed.map(Name::new).or_else(own).or_else(|| self.token_subtype(word))
    }

    pub fn adjective(&mut self) -> Option<Filter> {
        if let Some(rest) = self.word().strip_prefix("non") {
            let filter = match rest.strip_prefix('-') {
                Some("outlaw") => Some(outlaw()),
                None if rest == "historic" => Some(historic()),
                Some(name) => self.subtype_called(name).map(Filter::Subtype),
                None if rest == "token" => Some(Filter::Token),
                None => state(rest).or_else(|| Types::from_word(rest).map(Filter::Type)),
            }?;
            self.skip(1);
            return Some(filter.negated());
        }
        if let Some(filter) = self.designation_adjective() {
            return Some(filter);
        }
        let bearing = |name| Filter::Bearing { filter: Box::new(subtype(name)) };
        self.take(|word| match word {
            "enchanted" => Some(bearing("Aura")),
            "equipped" => Some(bearing("Equipment")),
            "historic" => Some(historic()),
            "face-up" => Some(Filter::FaceDown.negated()),
            word => state(word),
        })
    }

    fn group(&mut self) -> Option<Group> {
        let mut group = Group::default();
        // After another word, a size is that of a token or of what something becomes.
        let is_tested = matches!(self.previous_word(), "target" | "each")
            || (self.previous_word() == "a" && matches!(self.word_back(2), "whenever" | "control"));
        if is_tested && let Some((power @ Amount::Number(_), toughness)) = self.size(false) {
            let equal = |stat, amount| Filter::Compare(stat, Comparison::Equal, Box::new(amount));
            group.adjectives.extend([equal(Stat::Power, power), equal(Stat::Toughness, toughness)]);
        }
        while let Some(adjective) = self.adjective() {
            let is_negative = matches!(adjective, Filter::Not { .. });
            group.adjectives.push(adjective);
            if is_negative && self.ahead(1).starts_with("non") {
                self.eat(",");
            }
        }
        while !group.plural {
            let noun = if let Some((types, plural)) = self.card_type() {
                (group.types, group.plural) = (group.types | types, plural);
                Filter::Type(types)
            } else if let Some((name, plural)) = self.subtype() {
                group.types |= subtypes::card_types_of(name.symbol()) - Types::KINDRED;
                group.plural = plural;
                group.is_unchanging = UNCHANGING.contains(&self.previous_word());
                Filter::Subtype(name)
            } else if let Some(noun) =
                self.lookup(&[("token+", Filter::Token), ("permanent+", Filter::Permanent)])
            {
                group.plural = self.previous_word().ends_with('s');
                noun
            } else if self.eat("outlaw+") {
                (group.types, group.plural) = (Types::CREATURE, self.previous_word().ends_with('s'));
                outlaw()
            } else {
                break;
            };
            group.nouns.push(noun);
        }
        let heads = [("card+", Head::Card), ("spell+", Head::Spell), ("source+", Head::Source)];
        if let Some(head) = (!group.plural).then(|| self.lookup(&heads)).flatten() {
            (group.head, group.plural) = (Some(head), self.previous_word().ends_with('s'));
        }
        require(!group.is_adjectival() || !group.adjectives.is_empty())?;
        Some(group)
    }

    /// "colorless spell", with no alternatives and nothing after it.
    pub fn plain_spell(&mut self) -> Option<Filter> {
        let group = self.group().filter(|group| group.head == Some(Head::Spell))?;
        Some(Filter::all([group.filter(), Filter::Spell]))
    }

    /// "instant cards", likewise.
    pub fn plain_cards(&mut self) -> Option<Filter> {
        self.group()
            .filter(|group| group.head == Some(Head::Card) && group.plural)
            .map(|group| group.filter())
    }

    /// Alternatives joined by "or", or by "and" where that adds kinds: "artifacts and enchantments".
    fn groups(&mut self, collective: bool) -> Option<Vec<Group>> {
        let is_target = self.previous_word() == "target";
        let agreeing = |p: &mut Self, conjunction: &str| {
            let mut is_first = true;
            let mut groups = p.list(conjunction, |p| {
                // Elsewhere "enchanted creature" is the one that this is attached to.
                let is_adjective = std::mem::take(&mut is_first) && is_target;
                require(is_adjective || !p.peek("enchanted|equipped")).and_then(|()| p.group())
            })?;
            let is_plural = groups.iter().any(|group| group.plural);
            if let Some(last) = groups.last_mut().filter(|last| last.head.is_none() && last.nouns.len() == 1)
            {
                last.plural |= last.is_unchanging && is_plural;
            }
            let (last, earlier) = groups.split_last()?;
            let shares_noun = last.head.is_some() || last.nouns.len() > 1;
            let agrees = |group: &Group| {
                group.plural == last.plural
                    || (!group.plural && (shares_noun || group.is_unchanging || group.is_adjectival()))
            };
            require(!earlier.is_empty() && !last.is_adjectival() && earlier.iter().all(agrees))?;
            // In "creature or spell" the head isn't shared: the alternatives are in different zones.
            require(last.filter() != Filter::Anything)?;
            // "Red and white creatures" may mean either colour or both.
            let is_clear =
                (collective || last.plural) && (!earlier[0].is_adjectival() || last.adjectives.is_empty());
            (conjunction != "and" || is_clear).then_some(groups)
        };
        let several =
            self.attempt(|p| agreeing(p, "or|and/or")).or_else(|| self.attempt(|p| agreeing(p, "and")));
        several.or_else(|| Some(vec![self.group().filter(|group| !group.is_adjectival())?]))
    }

    /// A noun with its adjectives and what qualifies it. After "each" or "all" it is `collective`.
    pub fn noun_for(&mut self, collective: bool) -> Option<Noun> {
        let is_picked = self.is_picked_from();
        let is_complement =
            matches!((self.word_back(2), self.previous_word()), ("is" | "was" | "not", "a" | "an"));
        let other = self.eat("other");
        // "The exiled card" is one that is known.
        let is_new = is_picked || matches!(self.previous_word(), "a" | "an" | "each" | "all" | "or");
        let exile = self.lookup(&[
            ("face-up exiled", Filter::FaceDown.negated()),
            ("exiled", Filter::Anything),
            ("suspended", suspended()),
        ]);
        require(exile.is_none() || is_new)?;
        // In "white or blue instant or sorcery spell" the colours are those of either type.
        let colors = self.attempt(|p| {
            p.list("or", Self::color).filter(|all| all.len() > 1 && p.peek("instant or sorcery"))
        });
        let groups = self.groups(collective)?;
        let last = groups.last()?.clone();
        let head = last.head.unwrap_or(Head::Permanent);
        require(groups.iter().all(|group| group.head.is_none_or(|own| own == head)))?;
        let is_typed = groups.iter().all(|group| !group.types.is_empty() || group.is_adjectival());
        let types = groups.iter().map(|group| group.types).filter(|_| is_typed).collect();
        let zone = match head {
            Head::Permanent => Zone::BATTLEFIELD,
            Head::Spell => Zone::STACK,
            Head::Card | Head::Source => Zone::NOWHERE,
        };
        require(
            head != Head::Permanent
                || is_complement
                || !Types::intersects(&types, Types::INSTANT | Types::SORCERY),
        )?;
        let sort = Sort { plural: last.plural, ..Sort::object(types, zone) };
        let (shared, mut alternatives) = factor(groups)?;
        // Only a creature has flying or power: in "artifact or creature with flying" they are its alone.
        if alternatives.len() > 1
            && last.types == Types::CREATURE
            && types != Types::CREATURE
            && let Some(quality) = self.attempt(Self::creature_quality)
        {
            let creature = alternatives.pop()?;
            alternatives.push(Filter::all([creature, quality]));
        }

        let mut noun = Noun { filter: Filter::all([shared, Filter::either(alternatives)]), head, sort };
        colors.into_iter().for_each(|any| noun.narrow(Filter::either(any.into_iter().map(Filter::Color))));
        if let Some(state) = exile {
            // "All exiled cards" could be those that the ability has exiled.
            require(
                head == Head::Card
                    && !self.said.done().any(|(_, deed)| deed.participle == "exiled" && !is_picked),
            )?;
            noun.sort.zone = Zone::EXILE;
            noun.narrow(Filter::all([Filter::In { zone: Zone::EXILE }, state]));
        }
        self.qualify(&mut noun);
        while is_picked && let Some(limited) = self.attempt(|p| p.limited(noun.clone())) {
            noun = limited;
            self.qualify(&mut noun);
        }
        if other { self.other(noun) } else { Some(noun) }
    }

    fn other(&self, noun: Noun) -> Option<Noun> {
        Some(Noun { filter: Filter::all([self.otherness(noun.sort)?, noun.filter]), ..noun })
    }

    pub fn noun(&mut self) -> Option<Noun> {
        self.noun_for(false)
    }

    /// The noun after "a", with the alternatives that repeat the article: "a land card or an Elf card from your hand".
    pub fn noun_or_others(&mut self) -> Option<Noun> {
        let first = self.noun()?;
        if first.head != Head::Card || first.sort.zone != Zone::NOWHERE || first.sort.plural {
            return Some(first);
        }
        let second =
            self.after("or a|an", |p| p.noun().filter(|noun| noun.head == Head::Card && !noun.sort.plural));
        let Some(second) = second else { return Some(first) };
        let parts =
            if let Filter::All(parts) = &second.filter { parts.to_vec() } else { vec![second.filter] };
        let is_place = |part: &Filter| {
            part.stated_zones().is_some()
                || matches!(part, Filter::Yours | Filter::Opponents | Filter::ControlledBy { .. })
        };
        let (place, own): (Vec<_>, Vec<_>) = parts.into_iter().partition(is_place);
        let is_typed = !first.sort.types.is_empty() && !second.sort.types.is_empty();
        let types = if is_typed { first.sort.types | second.sort.types } else { Types::empty() };
        let filter = Filter::all([Filter::either([first.filter, Filter::all(own)])].into_iter().chain(place));
        Some(Noun { filter, head: Head::Card, sort: Sort { types, ..second.sort } })
    }

    /// "a creature", "another Elf you control"
    pub fn indefinite(&mut self) -> Option<Noun> {
        // With "or tied for", it is any of them.
        if self.peek("the") && self.previous_word().starts_with("control") && self.sentence_has("or tied for")
        {
            return self
                .after("the", Self::noun)
                .filter(|noun| !noun.sort.plural && self.has_just_said("tied", 6));
        }
        // What "is another Hero" is other than this one, not than itself.
        let is_predicate = matches!(self.previous_word(), "is" | "was" | "not");
        let other = self.lookup(&[("a|an", false), ("another", true)])?;
        let noun = self.noun_or_others().filter(|noun| !noun.sort.plural)?;
        if other && is_predicate {
            return Some(Noun { filter: Filter::all([Filter::Other, noun.filter]), ..noun });
        }
        if other { self.other(noun) } else { Some(noun) }
    }

    /// What follows "is": "red", "a Vampire", "attacking or blocking", "an artifact card".
    pub fn complement(&mut self) -> Option<Filter> {
        let negated = self.eat("not");
        let noun = self.attempt(|p| p.list("or", |p| Some(p.indefinite()?.filter)).map(Filter::either));
        let noun = noun.or_else(|| self.after("both", |p| p.list("and", Self::adjective).map(Filter::all)));
        let noun = noun.or_else(|| self.attempt(Self::circumstance_of));
        let are = self.has_just_said("are", 2) && self.has_just_said("that", 3);
        let noun =
            noun.or_else(|| self.attempt(|p| Some(p.noun().filter(|noun| are && noun.sort.plural)?.filter)));
        let both =
            |p: &mut Self| p.list("and", Self::adjective).filter(|all| all.len() > 1 && p.peek(".|,|and"));
        let noun = noun.or_else(|| self.attempt(|p| both(p).filter(|_| !negated)).map(Filter::all));
        let filter = noun.or_else(|| self.list("or|and/or", Self::adjective).map(Filter::either))?;
        Some(if negated { filter.negated() } else { filter })
    }
}

/// Splits alternatives into what they share and what each has alone.
fn factor(mut groups: Vec<Group>) -> Option<(Filter, Vec<Filter>)> {
    let mut shared = Vec::new();
    let count = groups.len();
    if count > 1 {
        let (first, last) = (groups[0].clone(), groups[count - 1].clone());
        if first.is_adjectival() {
            // "nontoken red or green creature", "legendary or artifact creature"
            // "basic, Sphere, or Locus land card"
            require(groups[..count - 1].iter().all(|group| {
                group.head.is_none() && group.nouns.len() + group.adjectives.len() == 1
                    || group.is_adjectival()
            }))?;
            shared.extend(groups[0].adjectives.drain(..first.adjectives.len() - 1));
            let mut words = last.adjectives.into_iter().chain(last.nouns);
            groups[count - 1] = Group { adjectives: vec![words.next()?], ..Group::default() };
            shared.extend(words);
        } else {
            require(!groups.iter().any(Group::is_adjectival))?;
            let is_state = |it: &Filter| matches!(it, Filter::Tapped | Filter::Untapped);
            // "basic Plains or Island card" shares its adjective; "basic land or Gate card" doesn't.
            let is_type = |group: &Group| matches!(group.nouns.first(), Some(Filter::Type(_)));
            let others_bare = groups[1..].iter().all(|group| group.adjectives.is_empty());
            let is_repeated = first.nouns.last() == last.nouns.last();
            if others_bare && first.head.is_none() && !first.adjectives.is_empty() && !is_repeated {
                let is_basic = first.adjectives == [Filter::Type(Types::BASIC)];
                if !(is_basic && is_type(&first)) {
                    require(
                        is_type(&first) == is_type(&last)
                            || matches!(first.adjectives[..], [Filter::Not { .. }])
                            || first.adjectives.iter().all(is_state),
                    )?;
                    shared.append(&mut groups[0].adjectives);
                }
            }
            // "Elf or Warrior creature" shares its noun; "land or artifact creature" doesn't.
            let earlier = &groups[..count - 1];
            // Nor does "Vehicle or artifact creature", or "instant or Tamiyo planeswalker card".
            let is_whole = |group: &Group| {
                let is_of_its_own =
                    !is_type(group) && is_type(&last) && !group.types.contains(Types::CREATURE);
                is_repeated
                    || is_of_its_own
                    || (is_type(group)
                        && !is_type(&last)
                        && last.head.is_some()
                        && last.nouns[1] != Filter::Permanent)
            };
            if last.nouns.len() > 1
                && earlier.iter().all(|group| group.nouns.len() == 1 && group.head.is_none())
                && !earlier.iter().all(is_whole)
            {
                let all_subtypes = groups.iter().all(|group| !is_type(group));
                require(all_subtypes || is_type(&last) && last.nouns[1] != Filter::Type(Types::CREATURE))?;
                shared.extend(groups[count - 1].nouns.drain(1..));
            }
        }
    }
    Some((Filter::all(shared), groups.iter().map(Group::filter).collect()))
}
