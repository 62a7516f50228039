//! Dealing a position in which to try one card.

use crate::position::{Holdings, Placed, PositionPlan};
use crate::request::DeckPlan;
use crate::series::Series;
use hotcast_decks::{Deck, Entry};
use hotcast_loader::UnknownName;
use hotcast_model::syntax::Node;
use hotcast_model::{Face, Filter, ManaType, Types, Zone};
use hotcast_partners::{ManaSource, Need, Partners, Prop, mana_needs, needs};
use hotcast_plugin_api::Rng;
use hotcast_reader::Unread;
use hotcast_registry::Registry;
use std::collections::BTreeMap;

/// The most lands of one kind, and the most objects for one filter.
const MOST_LANDS: u32 = 100;
const MOST_PROPS: usize = 20;
/// How many Auras deep a host is looked for.
const MOST_HOSTS: usize = 2;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TestDealError {
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("{card} can't be played yet. {}", plainly(problem))]
    Unplayable { card: String, problem: String },
    #[error("there is no deck with creatures to test against; give each seat one")]
    NoDeck,
}

/// A card's problem without the reader's mark of where it stopped.
fn plainly(problem: &str) -> String {
    match problem.contains(Unread::MARK) {
        true => format!(
            "This isn't understood: {}",
            hotcast_text::single_spaced(&problem.replace(Unread::MARK, ""))
        ),
        false => hotcast_wording::capitalised(problem),
    }
}

impl Series {
    /// Two of the card in the first seat's hand, mana for it, and things to use it on.
    pub(super) fn test_position(&mut self, name: &str) -> Result<PositionPlan, TestDealError> {
        let registry = self.house.registry.clone();
        let entry = registry.card(name)?;
        if let Some(problem) = entry.problem() {
            return Err(TestDealError::Unplayable {
                card: entry.name().to_owned(),
                problem: problem.to_string(),
            });
        }
        let partners = Partners::among(registry.sample().filter(|card| card.name() != entry.name()));
        let mut deal = Deal { partners, props: Vec::new(), position: PositionPlan::default(), tags: 0 };
        let mut rng = Rng::new(self.seed());
        for (index, seat) in self.seats.iter().enumerate() {
            deal.deck(index == 0, &seat.entrant.cards, &registry, &mut rng);
        }
        let face = &entry.card().front;
        needs(face).iter().for_each(|need| deal.meet(need));
        let mut notices = Vec::from_iter(entry.is_stale().then(|| {
            format!("{} has an error in its file, so this is its last good version.", entry.name())
        }));
        if !deal.lands(face) {
            notices.push(format!("The lands here can't pay for all of {}.", entry.name()));
        }
        if !notices.is_empty() {
            self.tell_all(&notices.join(" "));
        }
        // The player must be asked while their own spell or ability is there to be targeted.
        self.seats[0].settings.stops.own_spell |= face.abilities.any_node(|word: &Filter| {
            matches!(word, Filter::Spell | Filter::ActivatedAbility | Filter::TriggeredAbility)
        });
        deal.position.players[0].hand.insert(0, Placed { count: Some(2), ..Placed::named(entry.name()) });
        Ok(deal.position)
    }
}

struct Deal<'r> {
    partners: Partners<'r>,
    /// What has been dealt that a filter might find, each with its place on its battlefield.
    props: Vec<(Prop<'r>, usize)>,
    position: PositionPlan,
    tags: u16,
}

impl<'r> Deal<'r> {
    fn holdings(&mut self, is_own: bool) -> &mut Holdings {
        &mut self.position.players[usize::from(!is_own)]
    }

    /// A library and a hand, with a few of the deck's creatures on the battlefield and in the graveyard.
    fn deck(&mut self, is_own: bool, cards: &BTreeMap<String, u32>, registry: &'r Registry, rng: &mut Rng) {
        let holdings = self.holdings(is_own);
        for (name, count) in cards {
            for _ in 0..*count {
                holdings.library.insert(rng.below(holdings.library.len() + 1), Placed::named(name));
            }
        }
        holdings.hand = holdings.library.split_off(holdings.library.len().saturating_sub(3));
        let creatures = || cards.keys().filter_map(|name| plain_creature(registry, name));
        for (zone, count) in [(Zone::BATTLEFIELD, 2), (Zone::GRAVEYARD, 1)] {
            for face in creatures().take(count) {
                self.place(Prop::plain(face, zone, is_own), 0);
            }
        }
    }

    fn meet(&mut self, Need { filter, count }: &Need) {
        let dealt = self.props.iter().filter(|(prop, _)| prop.fits(filter)).count();
        let mut lacking = (*count).min(MOST_PROPS).saturating_sub(dealt);
        let fitting: Vec<Prop> = self.partners.fitting(filter).take(2 * MOST_PROPS).collect();
        let is_legend = |prop: &Prop| prop.face.types.contains(Types::LEGENDARY);
        let repeatable = fitting.iter().filter(|prop| !is_legend(prop)).cycle().take(MOST_PROPS);
        for prop in fitting.iter().chain(repeatable) {
            if lacking > 0 && self.place(prop.clone(), 0) {
                lacking -= 1;
            }
        }
    }

    /// Returns false for an Aura that has nothing to enchant.
    fn place(&mut self, prop: Prop<'r>, depth: usize) -> bool {
        let Prop { face, zone, is_own, tapped, token, face_down, ref counter } = prop;
        let enchants = prop.enchants();
        let attached_to = enchants.and_then(|what| self.host(what, is_own, depth));
        if enchants.is_some() && attached_to.is_none() {
            return false;
        }
        let counters = counter.iter().map(|kind| (kind.0.to_string(), 1)).collect();
        let placed = Placed { tapped, token, face_down, counters, attached_to, ..Placed::named(&face.name) };
        if zone == Zone::STACK {
            // Whichever player casts it, it is there to be answered.
            self.position.players.iter_mut().for_each(|holdings| holdings.hand.push(placed.clone()));
            self.props.push((prop, 0));
            if depth == 0 {
                let fits_battlefield =
                    |need: &Need| !need.filter.any_node(|word: &Filter| *word == Filter::Spell);
                needs(face).iter().filter(|need| fits_battlefield(need)).for_each(|need| self.meet(need));
            }
            return true;
        }
        let holdings = self.holdings(is_own);
        // A token is known by the card that it copies.
        holdings.library.extend(token.then(|| Placed::named(&face.name)));
        let cards = match zone {
            Zone::BATTLEFIELD => &mut holdings.battlefield,
            Zone::HAND => &mut holdings.hand,
            Zone::GRAVEYARD => &mut holdings.graveyard,
            Zone::EXILE => &mut holdings.exile,
            _ => &mut holdings.library,
        };
        cards.push(placed);
        let index = cards.len() - 1;
        self.props.push((prop, index));
        true
    }

    /// The tag of a permanent that this player's Aura can enchant, dealt if there is none yet.
    fn host(&mut self, what: &Filter, is_own: bool, depth: usize) -> Option<u16> {
        // `yours` in the filter means the Aura's player.
        let turned = |prop: &Prop<'r>| Prop { is_own: prop.is_own == is_own, ..prop.clone() };
        let suits =
            |(prop, _): &&(Prop<'r>, usize)| prop.zone == Zone::BATTLEFIELD && turned(prop).fits(what);
        if !self.props.iter().any(|dealt| suits(&dealt)) && depth < MOST_HOSTS {
            let host = self.partners.fitting(what).next()?;
            self.place(turned(&host), depth + 1);
        }
        let (host, index) = self.props.iter().rfind(suits)?;
        let placed = &mut self.position.players[usize::from(!host.is_own)].battlefield[*index];
        if placed.tag == 0 {
            self.tags += 1;
            placed.tag = self.tags;
        }
        Some(placed.tag)
    }

    /// Lands of every colour, and as many of each kind as the card and the spells dealt for it need.
    /// Returns whether they are enough.
    fn lands(&mut self, card: &Face) -> bool {
        let spells: Vec<&Face> = self
            .props
            .iter()
            .filter(|(prop, _)| prop.zone == Zone::STACK)
            .map(|(prop, _)| prop.face)
            .collect();
        let colors = || ManaType::ALL[..5].iter().map(|mana| ManaSource::Of(*mana));
        let mut are_enough = true;
        for (is_own, cast) in [(true, [&spells[..], &[card]].concat()), (false, spells)] {
            let (mut counts, mut generic) = (BTreeMap::<ManaSource, u32>::new(), 0_u32);
            // Only the basic colours have lands to spare for the second copy.
            let copies = |source| if colors().any(|color| color == source) { 1 } else { 2 };
            for (sources, more) in cast.into_iter().map(mana_needs) {
                sources.into_iter().for_each(|source| *counts.entry(source).or_default() += copies(source));
                generic = generic.saturating_add(more);
            }
            // The player has some to spare, for X and for the second copy.
            let spare = generic.div_ceil(5).max(1) + u32::from(is_own);
            colors().for_each(|color| *counts.entry(color).or_default() += spare);
            for (source, count) in counts {
                let land = self.partners.land(source);
                are_enough &= land.is_some() && count <= MOST_LANDS;
                let count = Some(count.min(MOST_LANDS) as u16);
                let lands = land.map(|land| Placed { count, ..Placed::named(&land.name) });
                self.holdings(is_own).battlefield.extend(lands);
            }
        }
        are_enough
    }
}

/// A creature that stays alive when it is simply put on the battlefield.
fn plain_creature<'r>(registry: &'r Registry, name: &str) -> Option<&'r Face> {
    let face = &registry.find_card(name)?.card().front;
    Prop::plain(face, Zone::BATTLEFIELD, true).fits(&Filter::Type(Types::CREATURE)).then_some(face)
}

/// The deck with creatures whose cards do least, so that what happens is the tested card's doing.
pub(super) fn plainest_deck(registry: &Registry) -> Result<Deck, TestDealError> {
    let decks =
        registry.decks().filter_map(|(name, _)| DeckPlan::Named(name.to_owned()).playable(registry).ok());
    let abilities =
        |entry: &Entry| registry.card(&entry.name).map_or(0, |card| card.card().front.abilities.len());
    decks
        .filter(|deck| deck.main.iter().any(|entry| plain_creature(registry, &entry.name).is_some()))
        .min_by_key(|deck| deck.main.iter().map(abilities).sum::<usize>())
        .ok_or(TestDealError::NoDeck)
}
