//! Linking tokens, and designations and emblems, whose abilities belong to an object that is in no zone.

use super::Pool;
use super::builder::{Link, LinkError, PoolBuilder};
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Card, Designation, DesignationName, Face, Layout, Name, Tenure, Token};

/// A designation, or with no name an emblem.
#[derive(Clone, Default)]
pub(crate) struct MarkerDef {
    pub called: Option<DesignationName>,
    pub key: String,
    /// The id of its key.
    pub name: Symbol,
    /// The action that is announced as it is gained.
    pub event: Symbol,
    pub face: FaceId,
    pub is_unique: bool,
    pub is_one_each: bool,
    pub tenure: Tenure,
    pub group: Option<Symbol>,
    pub leads_to: Vec<u32>,
}

impl Pool {
    #[inline]
    pub(crate) fn has_markers(&self) -> bool {
        !self.markers.is_empty()
    }

    pub(crate) fn marker(&self, kind: u32) -> &MarkerDef {
        &self.markers[kind as usize]
    }

    /// The number of the designation or emblem with this [key](crate::Held::key), if the pool has it.
    pub fn marker_named(&self, name: Symbol) -> Option<u32> {
        self.markers.iter().position(|known| known.name == name).map(|kind| kind as u32)
    }
}

impl PoolBuilder<'_> {
    /// Links a designation, or finds the one of that name already linked. A position can have only those.
    pub fn add_designation(&mut self, designation: &Designation) -> Result<u32, LinkError> {
        let called = &designation.called;
        if let Some(kind) = self.pool.marker_named(called.name.symbol()) {
            return Ok(kind);
        }
        // A player may be asked for it by its English.
        self.name(&Name::new(&called.phrase))?;
        self.name(&called.name)?;
        // It is listed before its rules are linked, since they may name it.
        let kind = self.pool.markers.len();
        let (name, event) = (called.name.symbol(), called.event().symbol());
        self.pool.markers.push(MarkerDef {
            called: Some(called.clone()),
            key: called.name.to_string(),
            name,
            event,
            ..MarkerDef::default()
        });
        self.link_rules(kind, designation).map(|()| kind as u32).map_err(|error| {
            self.pool.markers[kind..].iter_mut().for_each(|unfinished| *unfinished = MarkerDef::default());
            LinkError(format!("in the designation `{}`: {error}", called.name))
        })
    }

    fn link_rules(&mut self, kind: usize, designation: &Designation) -> Link<()> {
        let rules = designation.rules.as_ref().ok_or_else(|| LinkError("its rules weren't read".into()))?;
        let face = self.marker_face(&designation.called.phrase, &rules.abilities)?;
        let leads_to = rules.leads_to.iter().map(|next| self.add_designation(next)).collect::<Link<_>>()?;
        let marker = &mut self.pool.markers[kind];
        (marker.face, marker.leads_to, marker.tenure) = (face, leads_to, rules.tenure);
        (marker.is_unique, marker.is_one_each) = (rules.is_unique, rules.is_one_each);
        marker.group = rules.group.as_ref().map(|group| group.symbol());
        Ok(())
    }

    pub(super) fn token(&mut self, token: &Token) -> Link<FaceId> {
        match &token.back {
            Some(back) => self.card(&Card::new(Layout::Transform, token.face(), Some(back.face()))),
            None => self.face(&token.face()),
        }
    }

    pub(super) fn emblem(&mut self, abilities: &[Ability]) -> Link<u32> {
        let (face, key) = (self.marker_face("an emblem", abilities)?, abilities.to_vec().write().to_string());
        self.pool.markers.push(MarkerDef { face, name: Symbol::of(&key), key, ..MarkerDef::default() });
        Ok(self.pool.markers.len() as u32 - 1)
    }

    fn marker_face(&mut self, name: &str, abilities: &[Ability]) -> Link<FaceId> {
        let abilities = abilities.iter().cloned().map(in_no_zone).collect::<Link<_>>()?;
        let face = self.face(&Face { name: name.to_owned(), abilities, ..Face::default() })?;
        for id in self.pool.face(face).abilities.clone() {
            self.pool.abilities[id.0 as usize].zone = Zone::NOWHERE;
        }
        Ok(face)
    }
}

fn in_no_zone(mut ability: Ability) -> Link<Ability> {
    match &mut ability {
        Ability::Static(ability) => ability.zone = Zone::NOWHERE,
        Ability::Triggered(ability) | Ability::Replacement(ability) => ability.zone = Zone::NOWHERE,
        Ability::Keyword(usage) => {
            usage.abilities = usage.abilities.drain(..).map(in_no_zone).collect::<Link<_>>()?
        }
        other => {
            let kinds = "`static`, `when` and `replace`";
            return Err(LinkError(format!(
                "an emblem or designation has only {kinds} abilities, not `{other}`"
            )));
        }
    }
    Ok(ability)
}
