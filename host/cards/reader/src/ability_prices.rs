//! Static abilities that change what abilities cost, or the costs of a keyword.

use super::activations::KINDS;
use super::build::{THIS, filter_of};
use super::parser::{Parser, require};
use hotcast_model::{Amount, CastFact, CastRule, Filter, KeywordName, Modification, Ref, Zone};

/// Which abilities, and who pays for them.
struct Kind {
    who: Ref,
    source: Filter,
    keyword: Option<KeywordName>,
    is_nonmana: bool,
}

impl Kind {
    const ANY: Kind =
        Kind { who: Ref::EachPlayer, source: Filter::Anything, keyword: None, is_nonmana: false };
}

impl Parser<'_> {
    /// "Equip costs you pay cost {1} less", "Activated abilities of ... cost {2} more to activate unless..."
    pub fn ability_price(&mut self) -> Option<(Ref, Modification)> {
        let Kind { who, source, keyword, mut is_nonmana } =
            self.first_of(&[Self::special_actions, Self::abilities_owned, Self::abilities_described])?;
        let targeting = self.after("that target", |p| p.aside(Self::participant)).map(|(filter, _)| filter);
        let mut amount = self.after("cost+", Self::generic_mana)?;
        let is_more = self.lookup(&[("more", true), ("less", false)])?;
        self.eat("to activate");
        amount = self.scaled(amount);
        if self.peek(", where") {
            self.where_x_is(&mut amount)?;
        }
        is_nonmana |= self.eat("unless they are mana abilities")
            || keyword.as_ref().is_some_and(|it| !KINDS.map(KeywordName::new).contains(it))
            || targeting.is_some();
        let keeps_one = self.eat(
            ". this effect can't reduce the mana in that ability? 's? activation? cost to less than one mana",
        );
        // The solver takes a mana ability that is free as printed to be free.
        require(is_nonmana || !is_more)?;
        let more: Amount = if is_more { amount } else { super::build::discount(amount) };
        if let Some(KeywordName::Scripted(name)) = &keyword
            && !self.is_activated(name.as_str())?
        {
            require(source == Filter::Anything && targeting.is_none() && !keeps_one)?;
            return Some((
                who,
                CastRule::SpellsCost { spell: CastFact::CastWith { name: name.clone() }.into(), more }.into(),
            ));
        }
        Some((
            who,
            CastRule::AbilitiesCost { source, more, keyword, keeps_one, mana: !is_nonmana, targeting }.into(),
        ))
    }

    /// Whether the keyword's cost is that of an activated ability, or else an alternative cost; `None` for neither.
    fn is_activated(&self, name: &str) -> Option<bool> {
        let Some(definition) = self.keywords.keyword(name) else {
            return (name == "unlock" || KINDS.contains(&name)).then_some(true);
        };
        match &definition.body.first()?.shape {
            hotcast_model::syntax::Shape::Clause(clause) => clause.lead.is_none().then_some(true),
            hotcast_model::syntax::Shape::Word(word, _) => (word == "alternative_cost").then_some(false),
            _ => None,
        }
    }

    fn special_actions(&mut self) -> Option<Kind> {
        let name =
            self.lookup(&[("plotting cards from your hand", "plot"), ("unlock costs you pay", "unlock")])?;
        Some(Kind { who: Ref::You, keyword: Some(KeywordName::new(name)), ..Kind::ANY })
    }

    /// "Enchanted artifact's activated abilities", "This Equipment's equip abilities"
    fn abilities_owned(&mut self) -> Option<Kind> {
        let source = filter_of(self.possessor(false)?)?;
        let keyword = if self.eat("activated") { None } else { Some(self.keyword_name()?) };
        self.need("ability|abilities").map(|()| Kind { source, keyword, ..Kind::ANY })
    }

    fn abilities_described(&mut self) -> Option<Kind> {
        let keyword =
            if self.eat("activated") || self.peek("abilities") { None } else { Some(self.keyword_name()?) };
        require(self.eat("abilities") || (keyword.is_some() && self.eat("costs")))?;
        let who =
            self.attempt(|p| p.some_player().filter(|_| p.eat("activate|pay"))).unwrap_or(Ref::EachPlayer);
        let source = self.after("of", |p| {
            if let Some(noun) = p.attempt(|p| p.noun().filter(|noun| noun.sort.plural)) {
                return Some(p.source_filter(&noun));
            }
            let known = p.definite().filter(|known| known.sort.zone == Zone::BATTLEFIELD)?;
            Some(if known.reference == Ref::This { THIS } else { Filter::Is(p.said.handle(&known)?) })
        });
        let is_nonmana = self.eat("that are not mana abilities");
        Some(Kind { who, source: source.unwrap_or(Filter::Anything), keyword, is_nonmana })
    }
}
