//! The abilities that speak of a haunted creature (rule 702.55).

use super::build::THIS;
use super::parser::{Parser, require};
use hotcast_model::{Ability, DefinedFact, Happening, Name, Reaction, Ref, Zone};

impl Parser<'_> {
    pub fn haunting(&mut self) -> Option<Vec<Ability>> {
        require(!self.said.is_quoted)?;
        self.need("when")?;
        let on_entering = self.eat("~ enters or");
        self.need("the creature it|~ haunts dies ,")?;
        let effect = self.ability_effect(false)?;
        let death = Happening::Dies {
            what: DefinedFact::Bonded { name: Name::new("haunted"), with: Some(Ref::This) }.into(),
        };
        let entry = on_entering.then(|| Reaction::new(Happening::Enters { what: THIS }, effect.clone()));
        let haunting = Reaction { zone: Zone::EXILE, ..Reaction::new(death, effect) };
        Some(entry.into_iter().chain([haunting]).map(Ability::Triggered).collect())
    }
}
