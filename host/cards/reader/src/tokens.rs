//! Descriptions of tokens, and of what a permanent becomes.

use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{Amount, Colors, Token, TypeList, Types, Zone, subtypes};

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
        if let ([name], true) = (&token.types.subtypes[..], token.types.types.is_empty()) {
            // A script may give just the ability of a predefined token, as `treasure_ability`.
            token
                .abilities
                .push(self.scripted(&format!("{}_ability", name.as_str().to_lowercase()), Vec::new())?);
            token.types.types = subtypes::card_types_of(name.symbol());
        }
        require(token.types.types.intersects(Types::PERMANENT))?;
        require(token.types.types.contains(Types::CREATURE) == size.is_some())?;
        self.token_details(&mut token);
        Some(token)
    }

    /// A token's name and abilities, in either order.
    pub fn token_details(&mut self, token: &mut Token) {
        let sort = Sort::object(token.types.types, Zone::BATTLEFIELD);
        loop {
            if let Some(abilities) = self.after("with", |p| p.granted(sort)) {
                token.abilities.extend(abilities);
            } else if let Some(name) =
                token.name.is_none().then(|| self.after("named", Self::proper_name)).flatten()
            {
                token.name = Some(name);
            } else {
                return;
            }
            token.defined_as = None;
        }
    }
}
