//! What follows the name of a keyword: a quality, a number, a cost or a name.

use super::build::{substitute, uses};
use super::parser::{Parser, require};
use hotcast_model::syntax::{Node, Term};
use hotcast_model::{Ability, Amount, Cost, CostPart, Filter, Ref};

impl Parser<'_> {
    /// "{2}{R}", or a dash and any cost, with the sentences after it that are about paying.
    pub fn keyword_cost(&mut self) -> Option<Cost> {
        let mut cost = if self.eat("—") {
            self.attempt(|p| p.aside(Self::cost)).or_else(|| self.aside(Self::deed_as_cost))?
        } else {
            let mut ways = self.list("or", |p| p.mana().map(Cost::mana))?;
            if ways.len() == 1 { ways.pop()? } else { Cost(vec![CostPart::Either(ways)]) }
        };
        if self.eat(". activate only once each turn") {
            cost.0.push(CostPart::UsesEachTurn { most: super::build::ONE });
        }
        cost.0.extend(self.after(".", Self::rule_about_cost));
        Some(cost)
    }

    /// A keyword that a script defines, with its arguments in printed order: a quality, a number, a cost.
    /// Its variants are the keywords `NAME_for`, which takes a quality, `NAME_plain` and `NAME_as_spell`.
    pub fn script_keyword(&mut self) -> Option<Ability> {
        let is_own = (1..).map(|back| self.word_back(back)).take_while(|word| !word.is_empty()).all(|word| {
            matches!(word, "~" | "has" | ",") || hotcast_model::Keywords::from_word(word).is_some()
        });
        let (mut name, parameters) =
            self.named(|p, name| Some((name.to_owned(), p.keywords.keyword(name)?.parameters.len())))?;
        let variant =
            |suffix| Some(format!("{name}_{suffix}")).filter(|it| self.keywords.keyword(it).is_some());
        let (with_quality, as_spell) = (variant("for"), variant("as_spell").filter(|_| self.is_spell_card()));
        let mut arguments = Vec::new();
        if parameters > 0 {
            if let Some(variant) = with_quality
                && let Some(quality) = self.after("from?", Self::keyword_quality)
            {
                (name, arguments) = (variant, vec![quality.write()]);
            }
            let quality = self.after("for|a|an", |p| p.noun().map(|noun| noun.filter));
            arguments.extend(quality.map(|filter| filter.write()));
            arguments.extend(self.attempt(|p| p.keyword_number(is_own)).map(|number| number.write()));
            arguments.extend(self.attempt(Self::keyword_cost).map(|cost| cost.write()));
        }
        self.scripted(&as_spell.unwrap_or(name), arguments)
    }

    fn keyword_quality(&mut self) -> Option<Filter> {
        let noun = self.aside(Self::noun).filter(|noun| noun.head == super::nouns::Head::Permanent)?;
        // Equip has its own rule for planeswalkers (rule 702.6e).
        (noun.sort.types != hotcast_model::Types::PLANESWALKER).then_some(noun.filter)
    }

    /// "2", "X, where X is its power". The amount is worked out for the object that has the keyword, which
    /// `is_own` if it is the card itself.
    fn keyword_number(&mut self, is_own: bool) -> Option<Amount> {
        if let Some(number) = self.numeral() {
            return Some(Amount::Number(number));
        }
        self.need("x")?;
        let mut amount = Amount::X;
        if self.peek("— {x}") {
            return Some(amount);
        }
        self.where_x_is(&mut amount)?;
        if !is_own {
            require(!uses(&mut amount, &Ref::This) && substitute(&mut amount, &Ref::Attached, &Ref::This))?;
        }
        super::lines::is_sound(&mut amount, false).then_some(amount)
    }

    /// "Partner with Name", "Partner—Survivors", "~ can be your commander"
    pub fn deck_keyword(&mut self) -> Option<Ability> {
        if self.eat("~ can be your commander") {
            return self.scripted("can_be_commander", Vec::new());
        }
        let is_named = self.lookup(&[("partner with", true), ("partner —", false)])?;
        let (mut name, mut end) = (String::new(), None);
        for word in self.rest() {
            // The words that stand for one written word share its place.
            if end.is_none_or(|end| word.offset >= end) {
                name += if end.is_some_and(|end| word.offset > end) { " " } else { "" };
                name += word.written;
                end = Some(word.offset + word.written.len());
            }
        }
        self.skip(self.rest().len());
        let arguments: Vec<Term> = is_named.then(|| name.write()).into_iter().collect();
        self.scripted(if is_named { "partner_with" } else { "partner" }, arguments)
    }

    /// "Goblin offering"
    pub fn offering(&mut self) -> Option<Ability> {
        require(self.ahead(1) == "offering")?;
        let quality = self.keyword_quality().filter(|_| self.eat("offering"))?;
        self.scripted("offering", vec![quality.write()])
    }
}
