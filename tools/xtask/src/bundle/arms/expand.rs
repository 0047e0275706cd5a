//! Expands one arm of a `macro_rules!`, as far as it takes to tell which calls it makes.

use std::collections::HashMap;

use proc_macro2::{Delimiter, Spacing, TokenTree};

/// As rustc's matcher sees it: `::` and `'a` are one word each.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Token {
    Word(String),
    /// With its brackets.
    Group(&'static str, Vec<Token>),
    /// What an `expr` or a `ty` has matched, which no later matcher can look into.
    Fragment(String),
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        matches!(self, Token::Word(word) if word == text)
    }

    fn is_any(&self, texts: &str) -> bool {
        texts.split(' ').any(|text| self.is(text))
    }

    fn code(&self) -> String {
        match self {
            Token::Word(word) => word.clone(),
            Token::Group(ends, inner) => format!("{}{}{}", &ends[..1], code(inner), &ends[1..]),
            Token::Fragment(_) => "fragment".to_owned(),
        }
    }
}

fn code(tokens: &[Token]) -> String {
    Vec::from_iter(tokens.iter().map(Token::code)).join(" ")
}

pub fn lex(tokens: &[TokenTree]) -> Vec<Token> {
    const OPERATORS: &str =
        ":: -> => <- == != <= >= && || .. ... ..= << >> += -= *= /= %= ^= &= |= <<= >>=";
    let (mut lexed, mut is_joint) = (Vec::new(), false);
    for token in tokens {
        match (token, lexed.last_mut()) {
            (TokenTree::Group(group), _) => {
                let ends = match group.delimiter() {
                    Delimiter::Parenthesis => "()",
                    Delimiter::Bracket => "[]",
                    _ => "{}",
                };
                lexed.push(Token::Group(ends, lex(&Vec::from_iter(group.stream()))));
            }
            (TokenTree::Ident(name), Some(Token::Word(last))) if last == "$" && name == "crate" => {
                *last = name.to_string()
            }
            (_, Some(Token::Word(last)))
                if last == "'"
                    || is_joint
                        && OPERATORS
                            .split(' ')
                            .any(|known| known == format!("{last}{token}")) =>
            {
                *last += &token.to_string()
            }
            _ => lexed.push(Token::Word(token.to_string())),
        }
        is_joint = matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
    }
    lexed
}

/// Whether another macro fills in some of these.
pub fn has_holes(tokens: &[Token]) -> bool {
    !variables(tokens).is_empty()
}

/// Whether `word` stands there other than before a `!`.
pub fn has_bare_word(tokens: &[Token], word: &str) -> bool {
    tokens.iter().enumerate().any(|(index, token)| match token {
        Token::Group(_, inner) => has_bare_word(inner, word),
        _ => token.is(word) && !tokens.get(index + 1).is_some_and(|next| next.is("!")),
    })
}

fn variables(tokens: &[Token]) -> Vec<&str> {
    let mut names = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Group(_, inner) => names.extend(variables(inner)),
            Token::Word(name) if index > 0 && tokens[index - 1].is("$") => {
                names.push(name.as_str())
            }
            _ => {}
        }
    }
    names
}

/// We cannot tell whether the arm fits.
pub struct Doubt;

/// A variable's name, and its round in each repetition around it.
type Key<'a> = (&'a str, Vec<usize>);
/// Without tokens, it only says that the round took place.
type Binding<'a> = (Key<'a>, Option<Token>);

/// What the arm makes of `arguments`; `None` if it does not fit them.
pub fn expand(
    matcher: &[Token],
    transcriber: &[Token],
    arguments: &[Token],
) -> Result<Option<Vec<Token>>, Doubt> {
    let mut bindings = Vec::new();
    let fits = fit(matcher, arguments, true, &[], &mut bindings)?.is_some();
    Ok(fits.then(|| transcribe(transcriber, &HashMap::from_iter(bindings), &[])))
}

/// `$(body) separator operator`, and what follows it.
struct Repetition<'a> {
    body: &'a [Token],
    separator: Option<&'a Token>,
    operator: &'a Token,
    rest: &'a [Token],
}

fn repetition(tokens: &[Token]) -> Option<Repetition<'_>> {
    let [dollar, Token::Group(_, body), after @ ..] = tokens else {
        return None;
    };
    let place = after
        .iter()
        .take(2)
        .position(|token| token.is_any("* + ?"))
        .filter(|_| dollar.is("$"))?;
    Some(Repetition {
        body,
        separator: after[..place].first(),
        operator: &after[place],
        rest: &after[place + 1..],
    })
}

/// What is left of `input` after `pattern`, which must be nothing if it `is_whole`.
fn fit<'p, 'i>(
    pattern: &'p [Token],
    input: &'i [Token],
    is_whole: bool,
    rounds: &[usize],
    bindings: &mut Vec<Binding<'p>>,
) -> Result<Option<&'i [Token]>, Doubt> {
    if let Some(Repetition {
        body,
        separator,
        operator,
        rest,
    }) = repetition(pattern)
    {
        // After each round: the input that is left, and how many bindings there are.
        let mut stops = vec![(input, bindings.len())];
        while !(operator.is("?") && stops.len() == 2) {
            let (round, (left, _)) = (stops.len() - 1, stops[stops.len() - 1]);
            let separator = Vec::from_iter(separator.filter(|_| round > 0).cloned());
            let Some(left) = left.strip_prefix(&separator[..]) else {
                break;
            };
            let rounds = [rounds, &[round]].concat();
            bindings.extend(
                variables(body)
                    .into_iter()
                    .map(|name| ((name, rounds.clone()), None)),
            );
            match fit(body, left, false, &rounds, bindings)? {
                Some(after) if after.len() < left.len() => stops.push((after, bindings.len())),
                _ => break,
            }
        }
        for &(left, count) in stops[usize::from(operator.is("+"))..].iter().rev() {
            bindings.truncate(count);
            if let Some(left) = fit(rest, left, is_whole, rounds, bindings)? {
                return Ok(Some(left));
            }
        }
        return Ok(None);
    }
    let (rest, length) = match (pattern, input.first()) {
        ([], _) => return Ok((!is_whole || input.is_empty()).then_some(input)),
        ([dollar, Token::Word(name), _, Token::Word(kind), rest @ ..], _) if dollar.is("$") => {
            let Some((length, token)) = fragment(kind, input)? else {
                return Ok(None);
            };
            bindings.push(((name, rounds.to_vec()), Some(token)));
            (rest, length)
        }
        ([Token::Group(ends, inner), rest @ ..], Some(Token::Group(given_ends, given))) => {
            if ends != given_ends || fit(inner, given, true, rounds, bindings)?.is_none() {
                return Ok(None);
            }
            (rest, 1)
        }
        ([word, rest @ ..], Some(given)) if word == given => (rest, 1),
        _ => return Ok(None),
    };
    fit(rest, &input[length..], is_whole, rounds, bindings)
}

/// How many tokens a fragment of this kind takes, and what it becomes.
fn fragment(kind: &str, input: &[Token]) -> Result<Option<(usize, Token)>, Doubt> {
    let (followers, parses): (&str, fn(&str) -> bool) = match (kind, input.first()) {
        ("tt", first) => return Ok(first.map(|token| (1, token.clone()))),
        ("expr" | "ty", first) if first.is_none_or(|token| token.is_any(", ; : @ = =>")) => {
            return Ok(None)
        }
        (_, Some(Token::Fragment(other))) if other != kind => return Err(Doubt),
        // Editions differ on whether these start an expression.
        ("expr", Some(first)) if !first.is_any("_ const let") => {
            (", ; =>", |code| syn::parse_str::<syn::Expr>(code).is_ok())
        }
        ("ty", _) => (", ; => = : > |", |code| {
            syn::parse_str::<syn::Type>(code).is_ok()
        }),
        _ => return Err(Doubt),
    };
    let mut ends =
        (1..=input.len()).filter(|&end| input.get(end).is_none_or(|next| next.is_any(followers)));
    let length = ends
        .find(|&end| parses(&code(&input[..end])))
        .ok_or(Doubt)?;
    Ok(Some((length, Token::Fragment(kind.to_owned()))))
}

fn transcribe<'a>(
    mut template: &'a [Token],
    bindings: &HashMap<Key<'a>, Option<Token>>,
    rounds: &[usize],
) -> Vec<Token> {
    let value = |name: &'a str| {
        (0..=rounds.len())
            .find_map(|depth| bindings.get(&(name, rounds[..depth].to_vec()))?.clone())
    };
    let mut code = Vec::new();
    while let [token, after @ ..] = template {
        let repeated = repetition(template);
        template = after;
        match (repeated, token, after) {
            (
                Some(Repetition {
                    body,
                    separator,
                    rest,
                    ..
                }),
                ..,
            ) => {
                let took_place = |rounds: &Vec<usize>| {
                    variables(body)
                        .iter()
                        .any(|name| bindings.contains_key(&(name, rounds.clone())))
                };
                for rounds in (0..)
                    .map(|round| [rounds, &[round]].concat())
                    .take_while(took_place)
                {
                    code.extend(separator.filter(|_| rounds.last() > Some(&0)).cloned());
                    code.extend(transcribe(body, bindings, &rounds));
                }
                template = rest;
            }
            (_, _, [Token::Word(name), rest @ ..]) if token.is("$") && value(name).is_some() => {
                code.extend(value(name));
                template = rest;
            }
            (_, Token::Group(ends, inner), _) => {
                code.push(Token::Group(ends, transcribe(inner, bindings, rounds)))
            }
            _ => code.push(token.clone()),
        }
    }
    code
}
