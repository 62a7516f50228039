//! Separating objects into two piles, and speaking of the piles (rule 700.3).

use crate::discourse::{Mention, Sort};
use crate::parser::{Parser, require};
use hotcast_model::{Compound, Effect, Filter, Ref};

impl Parser<'_> {
    /// "separates those cards into two piles", and who then chooses one.
    pub(super) fn separate(&mut self) -> Option<Effect> {
        let all = self.after("separate+", Self::object).filter(|all| all.sort.plural)?;
        let what = self.said.handle(&all)?;
        let one_shown =
            self.lookup(&[("into two piles", false), ("into a face-down pile and a face-up pile", true)])?;
        let by = std::mem::replace(&mut self.said.scope.actor, Ref::You);
        require(!matches!(by, Ref::EachPlayer | Ref::Opponent))?;
        let chooser = self.after(".", |p| {
            let chooser = p.chooser()?;
            (p.eat("choose+ one of those piles") || p.eat("choose+ a|one pile")).then_some(chooser)
        });
        let chooser = chooser
            .or_else(|| self.peek(". put one pile").then_some(Ref::You))
            .or_else(|| self.later_chooser())?;
        let is_yours = self.has_said("your library");
        self.said.scope.actor = by.clone();
        let effect = Compound::Piles { what, by, chooser, one_shown }.into();
        self.said.note(&effect, Some(all.sort));
        self.said.scope.seen = Some((all.sort.zone, if is_yours { Ref::You } else { self.actor() }));
        self.said.introduce_result(all.sort);
        Some(effect)
    }

    fn chooser(&mut self) -> Option<Ref> {
        if self.eat("an opponent") { Some(Ref::an_opponent()) } else { self.player() }
    }

    /// The "that player" of "the pile of that player's choice", in the next sentence.
    fn later_chooser(&mut self) -> Option<Ref> {
        let place = self.rest().windows(2).position(|pair| pair[0].text == "pile" && pair[1].text == "of")?;
        let mut chooser = None;
        self.sees(|p| {
            p.skip(place + 2);
            chooser = p.attempt(|p| p.chooser().filter(|_| p.eat("'s"))).or_else(|| p.players_possessive());
            p.need("choice")
        })
        .then_some(chooser)?
    }

    /// "the pile of their choice", which was made with the piles.
    pub fn chosen_pile(&mut self) -> Option<Mention> {
        require(
            self.said.done().any(|(_, deed)| matches!(deed.effect, Effect::Compound(Compound::Piles { .. }))),
        )?;
        if !self.eat("the chosen pile") {
            self.need("the pile of")?;
            self.lookup(&[("your|their choice", ()), ("that|an player|opponent 's choice", ())])?;
        }
        self.said.recall(|it| it.reference == Ref::It && it.sort.plural)
    }

    /// "in the pile of their choice", after a noun.
    pub fn in_chosen_pile(&mut self) -> Option<(Sort, Filter)> {
        let pile = self.after("in|from", |p| p.aside(Self::chosen_pile))?;
        Some((pile.sort, Filter::Is(self.said.handle(&pile)?)))
    }
}
