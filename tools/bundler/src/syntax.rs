//! Questions about tokens. Working on tokens rather than a syntax tree covers macro bodies too.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Spacing, TokenTree};

/// A place in a list of tokens. Looking past either end finds nothing.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub tokens: &'a [TokenTree],
    pub index: usize,
}

pub fn places(tokens: &[TokenTree]) -> impl Iterator<Item = At<'_>> {
    first(tokens).onward()
}

pub fn first(tokens: &[TokenTree]) -> At<'_> {
    At { tokens, index: 0 }
}

/// The offset after the last `#![…]` at the start of a module, if it has any.
pub fn end_of_inner_attributes(module: &[TokenTree]) -> Option<usize> {
    let last = first(module).after_inner_attributes().previous();
    Some(last.token()?.span().byte_range().end)
}

impl<'a> At<'a> {
    /// This is private, so that every pattern of tokens gets a name in this file.
    fn by(self, offset: isize) -> At<'a> {
        let index = self.index.wrapping_add_signed(offset);
        At { index, ..self }
    }

    pub fn next(self) -> At<'a> {
        self.by(1)
    }

    pub fn previous(self) -> At<'a> {
        self.by(-1)
    }

    pub fn token(self) -> Option<&'a TokenTree> {
        self.tokens.get(self.index)
    }

    pub fn range(self) -> Range<usize> {
        self.tokens[self.index].span().byte_range()
    }

    /// For a group: the bytes between its brackets.
    pub fn inner_range(self) -> Range<usize> {
        let range = self.range();
        range.start + 1..range.end - 1
    }

    /// The bytes from here to the end of `last`.
    pub fn through(self, last: At<'_>) -> Range<usize> {
        self.range().start..last.range().end
    }

    /// This place and all after it.
    pub fn onward(self) -> impl Iterator<Item = At<'a>> {
        (self.index..self.tokens.len()).map(move |index| At { index, ..self })
    }

    /// The identifier or keyword here, without `r#`.
    pub fn name(self) -> Option<String> {
        match self.token()? {
            TokenTree::Ident(name) => Some(plain(name.to_string())),
            _ => None,
        }
    }

    pub fn is(self, word: &str) -> bool {
        matches!(self.token(), Some(TokenTree::Ident(name)) if name == word)
    }

    pub fn is_any(self, words: &[&str]) -> bool {
        words.iter().any(|word| self.is(word))
    }

    pub fn is_punct(self, c: char) -> bool {
        matches!(self.token(), Some(TokenTree::Punct(punct)) if punct.as_char() == c)
    }

    /// Whether `::` starts here.
    pub fn is_separator(self) -> bool {
        let joint =
            matches!(self.token(), Some(TokenTree::Punct(p)) if p.spacing() == Spacing::Joint);
        joint && self.is_punct(':') && self.by(1).is_punct(':')
    }

    pub fn follows_separator(self) -> bool {
        self.by(-2).is_separator()
    }

    /// For `b` in `a::b`: `a`, or whatever else stands there.
    pub fn previous_segment(self) -> Option<At<'a>> {
        self.follows_separator().then_some(self.by(-3))
    }

    /// Whether this is `name` in `<… as a::Trait>::name`.
    pub fn follows_cast(self) -> bool {
        if !self.follows_separator() || !self.by(-3).is_punct('>') {
            return false;
        }
        // The search goes back over the trait's path.
        let mut at = self.by(-4);
        while !at.is("as") && (at.is_punct(':') || at.is_punct('$') || at.name().is_some()) {
            at = at.previous();
        }
        at.is("as")
    }

    /// For `a` in `a::b`: `b`, or whatever else stands there.
    pub fn next_segment(self) -> Option<At<'a>> {
        self.by(1).is_separator().then_some(self.by(3))
    }

    /// For `a` in a path that starts as `::a`: the start of the `::`.
    pub fn leading_separator(self) -> Option<At<'a>> {
        const KEYWORDS_BEFORE_A_PATH: [&str; 17] = [
            "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match",
            "mut", "return", "use", "where", "while", "pub",
        ];
        let before = self.previous_segment()?;
        let continues_a_path = match before.name() {
            // In a macro, `$(…)::name` may continue one.
            None => before.is_group(Delimiter::Parenthesis) && before.by(-1).is_punct('$'),
            Some(_) if before.is_metavariable() => true,
            Some(_) => !before.is_any(&KEYWORDS_BEFORE_A_PATH) && !before.is_lifetime(),
        };
        (!continues_a_path).then_some(self.by(-2))
    }

    /// Whether this is the name in `'a`.
    pub fn is_lifetime(self) -> bool {
        self.by(-1).is_punct('\'')
    }

    /// Whether this is the name in `$name`, other than `$crate`.
    pub fn is_metavariable(self) -> bool {
        self.by(-1).is_punct('$') && !self.is("crate")
    }

    /// Whether this is the name in `.name`, and not in `..name`.
    pub fn follows_dot(self) -> bool {
        self.by(-1).is_punct('.') && !self.by(-2).is_punct('.')
    }

    /// Whether this is the name in `fn name` or `const NAME`, and not in `*const T`.
    pub fn defines_function_or_constant(self) -> bool {
        let is_after_const = self.by(-1).is("const") && !self.by(-2).is_punct('*');
        self.by(-1).is("fn") || is_after_const
    }

    /// Whether this is the `>` of `->` or `=>`.
    pub fn is_arrow_head(self) -> bool {
        self.is_punct('>') && (self.by(-1).is_punct('-') || self.by(-1).is_punct('='))
    }

    /// Whether this is the group in `pub(crate)`.
    pub fn is_crate_visibility(self) -> bool {
        if !self.by(-1).is("pub") {
            return false;
        }
        let content = self.content();
        content.len() == 1 && first(&content).is("crate")
    }

    /// Whether `pub` or `pub(…)` stands before this keyword.
    pub fn is_public(self) -> bool {
        self.visibility().is_some()
    }

    fn visibility(self) -> Option<At<'a>> {
        let is_restricted = self.by(-1).is_group(Delimiter::Parenthesis);
        let keyword = self.by(if is_restricted { -2 } else { -1 });
        keyword.is("pub").then_some(keyword)
    }

    /// The tokens in the group here; none if it is no group.
    pub fn content(self) -> Vec<TokenTree> {
        self.group()
            .map_or(Vec::new(), |group| group.stream().into_iter().collect())
    }

    pub fn group(self) -> Option<&'a Group> {
        match self.token()? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    pub fn is_group(self, delimiter: Delimiter) -> bool {
        self.group()
            .is_some_and(|group| group.delimiter() == delimiter)
    }

    /// For `name` in `name = "text"`: the text, and its place.
    pub fn assigned_string(self) -> Option<(String, At<'a>)> {
        if !self.by(1).is_punct('=') {
            return None;
        }
        let literal = self.by(2);
        let text = syn::parse2::<syn::LitStr>(literal.token()?.clone().into());
        Some((text.ok()?.value(), literal))
    }

    /// Whether this is the name in `name!(…)`.
    pub fn calls_macro(self) -> bool {
        // In `if !(…)`, the `!` negates.
        let negates = self.is_any(&["if", "while", "match", "return", "in"]);
        self.by(1).is_punct('!')
            && self.by(2).group().is_some()
            && self.name().is_some()
            && !negates
    }

    /// Whether this is the name in `macro_rules! name`.
    pub fn defines_macro(self) -> bool {
        self.by(-2).is("macro_rules") && self.by(-1).is_punct('!')
    }

    /// For the arguments in `name!(…)`: the name.
    pub fn macro_called(self) -> Option<At<'a>> {
        let name = self.by(-2);
        name.calls_macro().then_some(name)
    }

    /// For `macro_rules` in `macro_rules! name`: the name, or the `$` of a metavariable.
    pub fn macro_defined(self) -> Option<At<'a>> {
        let name = self.by(2);
        name.defines_macro().then_some(name)
    }

    /// For the rules in `macro_rules! name {…}`: the keyword.
    pub fn macro_rules_keyword(self) -> Option<At<'a>> {
        self.by(-1).defines_macro().then_some(self.by(-3))
    }

    /// For the braces or the `;` in `mod name {…}`, `mod $name {…}` or `mod name;`: the keyword.
    pub fn module_keyword(self) -> Option<At<'a>> {
        let mut keyword = self.by(-2);
        if self.by(-1).is_metavariable() {
            keyword = self.by(-3);
        }
        let ends = self.is_punct(';') || self.is_group(Delimiter::Brace);
        (ends && keyword.is("mod")).then_some(keyword)
    }

    /// For `name` in `extern crate name`: the first keyword.
    pub fn extern_crate_keyword(self) -> Option<At<'a>> {
        (self.by(-2).is("extern") && self.by(-1).is("crate")).then_some(self.by(-2))
    }

    /// For `name` in `name as alias`: the alias.
    pub fn alias(self) -> Option<String> {
        if !self.by(1).is("as") {
            return None;
        }
        self.by(2).name()
    }

    /// The brackets of the attribute, inner or outer, that starts here.
    pub fn attribute(self) -> Option<At<'a>> {
        let brackets = self.by(if self.by(1).is_punct('!') { 2 } else { 1 });
        (self.is_punct('#') && brackets.is_group(Delimiter::Bracket)).then_some(brackets)
    }

    /// The brackets of the `#![…]` that starts here.
    pub fn inner_attribute(self) -> Option<At<'a>> {
        if !self.by(1).is_punct('!') {
            return None;
        }
        self.attribute()
    }

    /// The brackets of the `#[…]` that starts here.
    pub fn outer_attribute(self) -> Option<At<'a>> {
        if self.by(1).is_punct('!') {
            return None;
        }
        self.attribute()
    }

    /// Whether these are the brackets of an attribute.
    pub fn is_attribute_body(self) -> bool {
        let starts = [self.by(-1), self.by(-2)];
        starts
            .into_iter()
            .filter_map(At::attribute)
            .any(|brackets| brackets.index == self.index)
    }

    /// For an item's keyword: its first token, which may be an attribute's or `pub`.
    pub fn item_start(self) -> At<'a> {
        let mut start = self.visibility().unwrap_or(self);
        while start.by(-2).is_punct('#') && start.by(-1).is_group(Delimiter::Bracket) {
            start = start.by(-2);
        }
        start
    }

    /// For an item's keyword: the contents of its outer attributes.
    pub fn attributes_before(self) -> Vec<Vec<TokenTree>> {
        let before = self
            .item_start()
            .onward()
            .take_while(|at| at.index < self.index);
        before.filter_map(At::attribute).map(At::content).collect()
    }

    pub fn has_attribute(self, name: &str) -> bool {
        self.attributes_before()
            .iter()
            .any(|content| first(content).is(name))
    }

    /// The first place from here on that starts no `#![…]`.
    pub fn after_inner_attributes(mut self) -> At<'a> {
        while let Some(brackets) = self.inner_attribute() {
            self = brackets.next();
        }
        self
    }

    /// For an item's keyword in a macro, where syn cannot parse it: its likely `;` or braces.
    pub fn item_end(self) -> Option<At<'a>> {
        self.onward()
            .find(|at| at.is_punct(';') || at.is_group(Delimiter::Brace))
    }

    /// Whether this is the `use` of an import, and not that of `impl Trait + use<T>`.
    pub fn starts_import(self) -> bool {
        self.is("use") && !self.by(1).is_punct('<')
    }
}

/// A name without `r#`.
pub fn plain(name: String) -> String {
    match name.strip_prefix("r#") {
        Some(rest) => rest.to_owned(),
        None => name,
    }
}
