//! Card names as people type them.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The longest card name, in characters.
pub const MAX_NAME_CHARS: usize = 200;

/// The form in which two spellings of one name are equal: letter case, accents, ligatures, the style
/// of quotes and dashes, spacing, and one slash or two make no difference.
///
/// ```
/// use hotcast_text::fold_name;
/// assert_eq!(fold_name("Æther  Vial"), fold_name("AEther vial"));
/// assert_eq!(fold_name("Lim-Dûl’s Vault"), fold_name("lim-dul's vault"));
/// assert_eq!(fold_name("Fire/Ice"), fold_name("Fire // Ice"));
/// ```
pub fn fold_name(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    if name.is_ascii() {
        name.chars().for_each(|c| push_folded(&mut folded, c.to_ascii_lowercase()));
    } else {
        // An acute accent typed for an apostrophe would decompose to a space.
        let letters = name.chars().map(|c| if c == '´' { '\'' } else { c }).nfkd();
        let letters = letters.filter(|c| !is_combining_mark(*c)).flat_map(char::to_lowercase);
        letters.for_each(|c| push_folded(&mut folded, c));
    }
    folded.truncate(folded.trim_end().len());
    folded
}

fn push_folded(folded: &mut String, c: char) {
    match c {
        'æ' => folded.push_str("ae"),
        'œ' => folded.push_str("oe"),
        '‘' | '’' | 'ʼ' | '`' => folded.push('\''),
        '“' | '”' => folded.push('"'),
        '‐' | '–' | '—' | '−' => folded.push('-'),
        '®' => {}
        '/' => {
            folded.truncate(folded.trim_end_matches([' ', '/']).len());
            folded.push('/');
        }
        _ if !c.is_whitespace() => folded.push(c),
        _ if folded.is_empty() || folded.ends_with([' ', '/']) => {}
        _ => folded.push(' '),
    }
}
