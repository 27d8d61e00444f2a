//! PGN text as tokens, each with its line.

use super::RESULTS;

/// Marks that stand for glyphs. The first six may also end a move.
const GLYPHS: [(&str, u8); 15] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("=", 10),
    ("+=", 14),
    ("+/=", 14),
    ("=+", 15),
    ("=/+", 15),
    ("+/-", 16),
    ("-/+", 17),
    ("+-", 18),
    ("-+", 19),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    Tag(&'t str, String),
    Move(&'t str),
    Nag(u8),
    Comment(&'t str),
    Open,
    Close,
    Result(&'static str),
    BadTag,
    Mistake(&'static str),
}

#[derive(Debug)]
pub(super) struct Lexer<'t> {
    rest: &'t str,
    line: usize,
    at_line_start: bool,
}

/// The result that `text` spells, with any dash and either kind of half.
pub(super) fn result(text: &str) -> Option<&'static str> {
    if !text.starts_with(['0', '1', '½', '*']) {
        return None;
    }
    let plain = text.replace('½', "1/2").replace(['–', '—', ':'], "-");
    let plain = if plain == "1/2" { RESULTS[2] } else { &plain };
    RESULTS.into_iter().find(|&result| result == plain)
}

/// Reads `[Name "value"]` from the start of `text`, and returns its length too.
fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let blank = |c: char| c.is_whitespace() && c != '\n';
    let inner = text.strip_prefix('[')?.trim_start_matches(blank);
    let (name, inner) = inner.split_at(inner.find(|c| !super::writer::is_name_letter(c))?);
    let inner = inner.trim_start_matches(blank).strip_prefix(QUOTES)?;
    let (mut value, mut chars) = (String::new(), inner.chars());
    loop {
        let c = chars.next().filter(|&c| c != '\n' && !name.is_empty())?;
        // Many programs leave a quote inside a value bare, so only one before `]` ends it.
        let after = || chars.as_str().trim_start_matches(blank).strip_prefix(']');
        if let Some(after) = QUOTES.contains(&c).then(after).flatten() {
            return Some((Token::Tag(name, value), text.len() - after.len()));
        }
        let escapes = c == '\\' && chars.as_str().starts_with(['"', '\\']);
        value.push(if escapes { chars.next()? } else { c });
    }
}

impl<'t> Lexer<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self {
            rest: text,
            line: 1,
            at_line_start: true,
        }
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        if !taken.is_empty() {
            self.at_line_start = taken.ends_with(['\n', '\u{FEFF}']);
        }
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'t str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    fn take_line(&mut self) -> &'t str {
        self.take_while(|c| c != '\n')
    }

    /// The token that starts with `first`, or `None` for text that means nothing.
    fn token(&mut self, first: char) -> Option<Token<'t>> {
        match first {
            '%' if self.at_line_start => {
                self.take_line();
                None
            }
            ';' => Some(Token::Comment(&self.take_line()[1..])),
            '{' => Some(self.comment()),
            '[' => {
                let line = || self.rest.find('\n').unwrap_or(self.rest.len());
                let (token, length) = tag(self.rest).unwrap_or_else(|| (Token::BadTag, line()));
                self.take(length);
                Some(token)
            }
            '(' | ')' | '}' | ']' | '*' => Some(match self.take(1) {
                "(" => Token::Open,
                ")" => Token::Close,
                "*" => Token::Result("*"),
                _ => Token::Mistake("a bracket is closed that was never opened"),
            }),
            '$' => {
                self.take(1);
                let number = self.take_while(|c| c.is_ascii_digit()).parse();
                Some(number.map_or(Token::Mistake("a glyph is not $0 to $255"), Token::Nag))
            }
            '!' | '?' => {
                let marks = self.take_while(|c| "!?".contains(c));
                glyph(&marks[..marks.len().min(2)])
            }
            _ => self.word(),
        }
    }

    /// A comment that runs into a line of tags was never closed, and must not hide that game.
    fn comment(&mut self) -> Token<'t> {
        for (at, mark) in self.rest.match_indices(['}', '\n']) {
            if mark == "}" {
                return Token::Comment(&self.take(at + 1)[1..at]);
            }
            if tag(&self.rest[at + 1..]).is_some() {
                self.take(at);
                return Token::Mistake("a comment is never closed");
            }
        }
        self.take(self.rest.len());
        Token::Mistake("a comment is never closed")
    }

    fn word(&mut self) -> Option<Token<'t>> {
        let is_dot = |c: char| matches!(c, '.' | '…');
        let unnumbered = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if unnumbered.starts_with(is_dot) {
            self.take(self.rest.len() - unnumbered.trim_start_matches(is_dot).len());
            return None;
        }
        let word = self.take_while(|c| !is_space(c) && !"{}[]();$!?*".contains(c));
        let idle = matches!(word, "e.p." | "ep" | "+" | "#") || word.parse::<u32>().is_ok();
        let known = result(word).map(Token::Result).or_else(|| glyph(word));
        known.or((!idle).then_some(Token::Move(word)))
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{FEFF}'
}

fn glyph(text: &str) -> Option<Token<'static>> {
    let found = GLYPHS.into_iter().find(|&(marks, _)| marks == text);
    found.map(|(_, nag)| Token::Nag(nag))
}

impl<'t> Iterator for Lexer<'t> {
    type Item = (usize, Token<'t>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.take_while(is_space);
            let line = self.line;
            if let Some(token) = self.token(self.rest.chars().next()?) {
                return Some((line, token));
            }
        }
    }
}
