//! How long an effect lasts, and when a delayed one happens.

use super::build::{THIS, YOU};
use super::parser::{Parser, require};
use hotcast_model::{Condition, Duration, Filter, Happening, Ref, Step, Zone};

impl Parser<'_> {
    pub fn duration(&mut self) -> Option<Duration> {
        let plain = self.lookup(&[
            ("until the? end of turn", Duration::EndOfTurn),
            ("this turn", Duration::EndOfTurn),
            ("until end of combat", Duration::EndOfCombat),
            ("this combat", Duration::EndOfCombat),
            ("until your next turn", Duration::YourNextTurn),
            ("until your next upkeep", Duration::YourNextUpkeep),
            ("until the beginning of your next upkeep", Duration::YourNextUpkeep),
            ("until your next end step", Duration::YourNextEndStep),
            ("until the end of your next turn", Duration::EndOfYourNextTurn),
            ("for the rest of the game", Duration::Forever),
            ("until the next end step", Duration::Next { step: Step::END, of: Ref::EachPlayer }),
            (
                "until the beginning of the next end step",
                Duration::Next { step: Step::END, of: Ref::EachPlayer },
            ),
        ]);
        plain.or_else(|| self.attempt(Self::until_their_step)).or_else(|| {
            let condition = self.attempt(Self::while_here).or_else(|| {
                let targets = self.said.targets.len();
                self.after("for as long as", |p| {
                    p.aside(Self::condition).filter(|_| p.said.targets.len() == targets)
                })
            })?;
            Some(Duration::NoLonger { condition: Box::new(condition) })
        })
    }

    /// "for as long as you control this creature and it remains tapped"
    fn while_here(&mut self) -> Option<Condition> {
        if self.said.this.zone == Zone::BATTLEFIELD
            && !self.said.is_quoted
            && self.eat("until ~ leaves the battlefield")
        {
            return Some(Condition::Exists {
                filter: Filter::all([THIS, Filter::In { zone: Zone::BATTLEFIELD }]),
            });
        }
        if let Some(what) = self.after("for as long as", |p| {
            p.aside(Self::known_object).filter(|it| *it != Ref::This && p.eat("remains tapped"))
        }) {
            return Some(Condition::Exists {
                filter: Filter::all([
                    Filter::Is(what),
                    Filter::Tapped,
                    Filter::In { zone: Zone::BATTLEFIELD },
                ]),
            });
        }
        self.need("for? as long as")?;
        let states = self.list("and", |p| {
            p.lookup(&[
                ("you control ~", Filter::Yours),
                ("~ remains on the battlefield", Filter::Anything),
                ("~ remains tapped", Filter::Tapped),
            ])
        })?;
        let here = [THIS, Filter::In { zone: Zone::BATTLEFIELD }];
        Some(Condition::Exists { filter: Filter::all(here.into_iter().chain(states)) })
    }

    /// The duration that follows, or that began the sentence. With neither, an effect lasts for the
    /// game (rule 611.2a), unless a duration later in the sentence might be meant for it too.
    pub fn lasting(&mut self) -> Option<Duration> {
        self.duration().or_else(|| self.said.scope.duration.clone()).or_else(|| {
            require(!self.rest_of_sentence().any(|word| matches!(word, "until" | "turn" | "long")))?;
            Some(Duration::Forever)
        })
    }

    /// The moment of a delayed trigger (rule 603.7).
    pub fn later_moment(&mut self) -> Option<Happening> {
        if self.eat("at the beginning of your next main phase") {
            return Some(Happening::Either(
                [Step::MAIN1, Step::MAIN2].map(|step| Happening::Beginning { step, of: YOU }).into(),
            ));
        }
        let (step, of) = self.lookup(&[
            ("at the beginning of your next first|precombat main phase", (Step::MAIN1, YOU)),
            ("at the beginning of the next end step", (Step::END, Filter::Anything)),
            ("at end of turn", (Step::END, Filter::Anything)),
            ("at the beginning of your next end step", (Step::END, YOU)),
            ("at the? end of combat", (Step::END_COMBAT, Filter::Anything)),
            ("at the beginning of your next upkeep", (Step::UPKEEP, YOU)),
            ("at the beginning of the next turn 's upkeep", (Step::UPKEEP, Filter::Anything)),
            ("at the beginning of the next upkeep", (Step::UPKEEP, Filter::Anything)),
            ("at the beginning of the next cleanup step", (Step::CLEANUP, Filter::Anything)),
        ])?;
        Some(Happening::Beginning { step, of })
    }

    /// "until its controller's next untap step", "until that player's next turn"
    fn until_their_step(&mut self) -> Option<Duration> {
        let of = self.after("until", Self::players_possessive)?;
        require(matches!(of, Ref::Targeted(_) | Ref::ControllerOf { .. }))?;
        let step = self.lookup(&[
            ("next turn", Step::UNTAP),
            ("next untap step", Step::UNTAP),
            ("next upkeep", Step::UPKEEP),
            ("next end step", Step::END),
        ])?;
        Some(Duration::Next { step, of })
    }
}
