//! Descriptions of tokens, and of what a permanent becomes.

use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{Ability, Amount, Colors, Token, TypeList, Types, Zone, subtypes};

/// "legendary 4/4 red and green Beast artifact creature"
#[derive(Default)]
pub struct Body {
    pub size: Option<(Amount, Amount)>,
    pub colors: Option<Colors>,
    pub types: TypeList,
}

impl Parser<'_> {
    pub fn body(&mut self) -> Option<Body> {
        let mut body = Body::default();
        loop {
            if let Some(size) = self.size(false) {
                require(body.size.replace(size).is_none())?;
            } else if let Some(colors) = self.attempt(Self::colors) {
                require(body.colors.replace(colors).is_none())?;
            } else if let Some(types) =
                self.card_type().map(|(types, _)| types).or_else(|| self.take(Types::from_word))
            {
                body.types.types |= types;
            } else if let Some(names) =
                self.attempt(|p| p.list("and", Self::subtype).filter(|names| names.len() > 2))
            {
                body.types.subtypes.extend(names.into_iter().map(|(name, _)| name));
            } else if let Some((name, _)) = self.subtype() {
                body.types.subtypes.push(name);
            } else {
                let is_empty =
                    body.size.is_none() && body.colors.is_none() && body.types == TypeList::default();
                return (!is_empty).then_some(body);
            }
        }
    }

    /// "1/1 white Spirit creature token with flying", "Treasure token"
    pub fn token(&mut self) -> Option<Token> {
        if let Some(mut token) = self.defined_token() {
            // An Aura is created attached to something.
            require(
                !token.types.subtypes.iter().any(|it| it.symbol() == subtypes::AURA)
                    || self.peek("attached to"),
            )?;
            self.token_details(&mut token);
            return (token.back.is_none() || token.defined_as.is_some()).then_some(token);
        }
        let Body { size, colors, types } = self.body()?;
        self.need("token+")?;
        let size = match size {
            Some((Amount::Number(power), Amount::Number(toughness))) => Some((power, toughness)),
            Some(_) => return None,
            None => None,
        };
        let mut token = Token { size, colors: colors.unwrap_or_default(), types, ..Token::default() };
        if let Some(colors) = colors.is_none().then(|| self.after("that is|are", Self::colors)).flatten() {
            token.colors = colors;
        }
        if let ([name], true) = (&token.types.subtypes[..], token.types.types.is_empty()) {
            // A script may give just the ability of a predefined token, as `treasure_ability`.
            token
                .abilities
                .push(self.scripted(&format!("{}_ability", name.as_str().to_lowercase()), Vec::new())?);
            token.types.types = subtypes::card_types_of(name.symbol());
        }
        require(token.types.types.intersects(Types::PERMANENT))?;
        self.token_details(&mut token);
        let is_creature = token.types.types.contains(Types::CREATURE);
        let is_defined = token
            .abilities
            .iter()
            .any(|it| matches!(it, Ability::DefinedSize { power: Some(_), toughness: Some(_) }))
            || self.peek(". it|they has|have \" ~ 's power and toughness")
            || self.peek("with base? power and toughness each");
        if is_creature && is_defined {
            token.size.get_or_insert((0, 0));
        }
        let is_vehicle = token.types.subtypes.iter().any(|name| name.as_str() == "Vehicle");
        require((is_creature || is_vehicle) == token.size.is_some())?;
        Some(token)
    }

    /// A token's name and abilities, in either order.
    pub fn token_details(&mut self, token: &mut Token) {
        let sort = Sort::object(token.types.types, Zone::BATTLEFIELD);
        loop {
            if let Some(abilities) = self.after("with", |p| p.granted(sort)) {
                token.abilities.extend(abilities);
            } else if let Some(name) =
                token.name.is_none().then(|| self.after("named", Self::token_name)).flatten()
            {
                token.name = Some(name);
            } else if self.eat("that is|are all colors") {
                token.colors = Colors::all();
            } else if token.types.types.contains(Types::LAND) && self.eat("that is|are every basic land type")
            {
                token.types.subtypes.extend(super::predicates::basic_land_types().subtypes);
            } else {
                return;
            }
            token.defined_as = None;
        }
    }

    /// A name that may begin with the card's own, as "Koma's Coil" does.
    pub fn token_name(&mut self) -> Option<String> {
        let words = self.rest();
        let is_capital =
            |index: usize| words.get(index).is_some_and(|word| word.written.starts_with(char::is_uppercase));
        let is_small = |index: usize| matches!(self.ahead(index), "of" | "the" | "to" | "'s" | ",");
        let mut length = 0;
        while let Some(next) =
            (length..length + 3).find(|index| !is_small(*index)).filter(|index| is_capital(*index))
        {
            length = next + 1;
        }
        // A comma is part of it only where the description follows, to show where it ends.
        let has_comma = (0..length).any(|index| self.ahead(index) == ",");
        if length == 0
            || (has_comma && self.ahead(length + 2) != "legendary")
            || (length == 1 && words[0].is_name)
        {
            return self.proper_name();
        }
        require(words[..length].iter().all(|word| word.is_name || word.text != super::words::SELF))?;
        let name = words[..length].iter().map(|word| word.written).collect::<Vec<_>>().join(" ");
        self.skip(length);
        Some(name.replace(" '", "'").replace(" ,", ","))
    }
}
