// Stands in for testlib.h, so that a validator runs backwards: each read chooses a value, and prints it.
// This header decides nothing. `plan.rs` writes the recipe of each place to stdin, and `attempt.rs` reads
// what is written here. With the word "replay" and an input on stdin, it lists what each place reads.
#pragma once
#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <unordered_map>
#include <vector>

namespace backwards {
using std::string;
using std::vector;
using Number = long long;
using Offset = unsigned long long;

const int REJECTED = 1;
const int TOO_LONG = 4;
const Number UNBOUNDED = 1LL << 40;
// A name that differs with each read must not make a place each time.
const size_t MOST_PLACES_IN_LINE = 16;

// The order is that of `Style` in plan.rs, which describes each.
enum Style {
    Uniform, Least, Largest, SecondLargest, Low, Ends, Rising, RisingFromSecond, Falling, Shuffled, Parent,
    ChainTail, ChainHead, NewPair, Laps, Same, OneBelow, Half, AtMost, AtLeast, Matrix
};

// A call that reads, or the length or the letters of the words that it reads.
struct Place {
    string key;
    // The recipe.
    int style = Uniform;
    Number cap = 0;
    bool starts_case = false;
    Place* anchor = nullptr;
    vector<string> pool;
    std::map<Offset, string> spikes;
    string closing_value;
    // What has been read. The index starts again whenever an earlier place starts a case.
    Offset count = 0;
    Offset index = 0;
    bool is_in_first_line = false;
    Number limit = LLONG_MIN;
    Number least_bound = LLONG_MAX;
    Number reached = LLONG_MIN;
    Number last = 0;
    // What the styles remember.
    Offset random_state = 0;
    std::unordered_map<Offset, Offset> memory;

    const string* spike() const {
        auto found = spikes.find(index);
        return found == spikes.end() ? nullptr : &found->second;
    }

    Offset random_below(Offset bound) {
        random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
        Offset mixed = (random_state ^ random_state >> 32) * 0xD6E8FEB86659FD93ULL;
        return (mixed ^ mixed >> 32) % bound;
    }
};

// How many values a range has. The widest has one more than fits.
inline Offset span_of(Number low, Number high) {
    Offset difference = Offset(high) - Offset(low);
    return std::max(difference + 1, difference);
}

inline Offset hash_of(const string& text, Offset hash) {
    for (unsigned char byte : text) hash = (hash ^ byte) * 1099511628211ULL;
    return hash;
}

inline string next_quoted() {
    string text;
    std::cin >> std::quoted(text);
    return text;
}

inline Number next_number() {
    Number number = 0;
    std::cin >> number;
    return number;
}

// The plan, the text so far, and the choice of each value.
struct Writer {
    bool is_replay = false;
    Offset seed = 0;
    size_t most_bytes = 0;
    Number usual_cap = 0;
    Place* closing_place = nullptr;
    std::map<string, Place> places;

    string text;
    bool has_ended_line = false;
    Number cases_left = 0;
    bool is_closing = false;
    Offset checks = 0;
    Number previous = 0;
    Offset previous_span = 1;
    Number chain_gap = 1;
    vector<Place*> in_order;
    vector<vector<std::pair<string, Place*>>> by_line;

    Writer() {
        is_replay = next_quoted() == "replay";
        std::cin.get();
        if (is_replay) return;
        seed = next_number();
        most_bytes = next_number();
        usual_cap = next_number();
        closing_place = optional_place();
        while (Place* place = optional_place()) read_recipe(*place);
    }

    ~Writer() {
        std::cout.write(text.data(), text.size()).flush();
        std::cerr << "\nchecks\t" << checks << '\n';
        for (Place* place : in_order) {
            std::ostringstream line;
            line << "place\t" << place->key << '\t' << place->count << '\t' << place->index << '\t'
                 << place->is_in_first_line << '\t' << place->least_bound << '\t' << place->limit << '\t'
                 << place->reached << '\n';
            std::cerr << line.str();
        }
    }

    Place& place_named(const string& key) {
        Place& place = places[key];
        if (place.key.empty()) {
            place.key = key;
            place.cap = usual_cap;
            place.random_state = hash_of(key, seed);
        }
        return place;
    }

    Place* optional_place() {
        string key = next_quoted();
        return key.empty() ? nullptr : &place_named(key);
    }

    void read_recipe(Place& place) {
        place.style = next_number();
        place.cap = next_number();
        place.starts_case = next_number();
        place.anchor = optional_place();
        place.closing_value = next_quoted();
        for (Number left = next_number(); left > 0; left--) place.pool.push_back(next_quoted());
        for (Number left = next_number(); left > 0; left--) {
            Offset index = next_number();
            place.spikes[index] = next_quoted();
        }
    }

    // `kind` is 'n' for numbers, 'w' for words and their lengths, and 'l' for their letters.
    Place& place_at(char kind, int line, const string& name) {
        // The digits of `a[12]` are an index, and those of `x1` are part of the name.
        string label(1, kind);
        for (unsigned char c : name) {
            bool is_index = isdigit(c) && (label.size() == 1 || !isalpha((unsigned char)label.back()));
            if (!is_index && c >= ' ') label += c;
        }
        if (by_line.size() <= size_t(line)) by_line.resize(line + 1);
        auto& known = by_line[line];
        for (auto& entry : known) {
            bool takes_any = known.size() >= MOST_PLACES_IN_LINE && entry.first[0] == kind;
            if (entry.first == label || takes_any) return *entry.second;
        }
        Place& place = place_named(std::to_string(line) + ':' + label);
        place.is_in_first_line = !has_ended_line;
        known.emplace_back(label, &place);
        in_order.push_back(&place);
        return place;
    }

    void write(const string& piece) {
        text += piece;
        if (!is_replay && text.size() > most_bytes) std::exit(TOO_LONG);
    }

    // Whether another case follows, where no number in the input counts them.
    bool has_another_case() {
        Place& cases = place_at('n', 0, "cases");
        if (cases.count == 0) cases_left = number(cases, 1, UNBOUNDED);
        return cases_left-- > 0;
    }

    // Whether the line that ends the input has begun.
    bool closes_at(const Place& place) {
        if (&place == closing_place && !has_another_case()) is_closing = true;
        return is_closing;
    }

    Number number(Place& place, Number low, Number high) {
        if (low > high) std::exit(REJECTED);
        Number value = 0;
        if (const string* fixed = place.spike()) {
            value = std::atoll(fixed->c_str());
        } else if (!place.pool.empty()) {
            value = std::atoll(place.pool[choose(place, 0, place.pool.size() - 1)].c_str());
        } else {
            value = choose_capped(place, low, high);
        }
        return note(place, std::min(std::max(value, low), high), low, high);
    }

    Number note(Place& place, Number value, Number low, Number high) {
        place.count++;
        place.index++;
        place.least_bound = std::min(place.least_bound, low);
        place.limit = std::max(place.limit, high);
        place.reached = std::max(place.reached, value);
        place.last = previous = value;
        previous_span = span_of(low, high);
        if (!place.starts_case) return value;
        for (size_t later = in_order.size() - 1; in_order[later] != &place; later--) {
            in_order[later]->index = 0;
            if (!in_order[later]->memory.empty()) in_order[later]->memory = {};
        }
        return value;
    }

    Number choose_capped(Place& place, Number low, Number high) {
        Number capped_low = std::max(low, std::min(high, -place.cap));
        Number capped_high = std::min(high, std::max(low, place.cap));
        return choose(place, capped_low, capped_high);
    }

    Number choose(Place& place, Number low, Number high) {
        Offset span = span_of(low, high);
        Offset turn = place.index % span;
        Number anchor = place.anchor ? place.anchor->last : previous;
        Number other = std::min(std::max(anchor, low), high);
        switch (place.style) {
        case Least: return low;
        case Largest: return high;
        case SecondLargest: return high - (span > 1);
        case Low: return low + place.random_below(std::min(span, 3ULL));
        case Ends: return place.random_below(2) ? high : low;
        case Rising: return low + turn;
        case RisingFromSecond: return low + (turn + 1) % span;
        case Falling: return high - turn;
        case Shuffled: return low + shuffled(place, turn, span);
        case Parent: return low + place.random_below(turn + 1);
        case ChainTail: return low + chain_tail(place, span);
        case ChainHead: return std::max(low, std::min(anchor, high - chain_gap) + chain_gap);
        case NewPair: return new_pair(place, low, span);
        case Laps: return low + place.index / previous_span % span;
        case Same: return other;
        case OneBelow: return std::min(std::max(anchor, low + 1) - 1, high);
        case Half: return std::min(std::max(anchor / 2, low), high);
        case AtMost: return other - place.random_below(span_of(low, other));
        case AtLeast: return other + place.random_below(span_of(other, high));
        case Matrix: return low + matrix_entry(place, std::max(anchor, 1LL), span);
        default: return low + place.random_below(span);
        }
    }

    // One step of Fisher and Yates' shuffle, on a list that holds only what has moved.
    static Offset shuffled(Place& place, Offset turn, Offset span) {
        if (turn == 0) place.memory.clear();
        Offset drawn = turn + place.random_below(span - turn);
        Offset at_turn = place.memory.emplace(turn, turn).first->second;
        Offset& at_drawn = place.memory.emplace(drawn, drawn).first->second;
        std::swap(at_turn, at_drawn);
        return at_turn;
    }

    // All pairs that are 1 apart, then all that are 2 apart, and so on.
    Offset chain_tail(Place& place, Offset span) {
        Offset& tail = place.memory[0];
        if (place.index == 0) chain_gap = 1;
        if (tail + chain_gap >= span) {
            tail = 0;
            chain_gap = Offset(chain_gap) + 1 < span ? chain_gap + 1 : 1;
        }
        return tail++;
    }

    static Offset matrix_entry(Place& place, Offset side, Offset span) {
        Offset row = place.index / side;
        Offset column = place.index % side;
        if (row == column || span == 1) return 0;
        Offset cell = std::min(row, column) * side + std::max(row, column);
        return place.memory.emplace(cell, 1 + place.random_below(span - 1)).first->second;
    }

    Number new_pair(Place& place, Number low, Offset span) {
        Number value = low;
        for (int tries = 0; tries < 50; tries++) {
            value = low + place.random_below(span);
            Offset pair = Offset(std::min(value, previous)) * 4294967311ULL + std::max(value, previous);
            if (value != previous && place.memory.emplace(pair, 0).second) break;
        }
        return value;
    }
};

inline Writer& writer() {
    static Writer only;
    return only;
}

// A pattern of testlib: alternatives, each a row of parts that are repeated.
struct Pattern {
    struct Part;
    vector<vector<Part>> alternatives;
};

struct Pattern::Part {
    vector<string> letters;
    // A part without letters is a group.
    Pattern group;
    Number least = 1;
    Number most = 1;
};

struct PatternParser {
    const char* next;
    // These take the place of a class's own letters, as far as the class has them.
    const vector<string>& pool;
    bool allows_space;

    Pattern alternatives() {
        Pattern pattern;
        pattern.alternatives.emplace_back();
        while (*next && *next != ')') {
            char c = *next++;
            if (c == '|') pattern.alternatives.emplace_back();
            else if (c != ' ') pattern.alternatives.back().push_back(part(c));
        }
        if (*next) next++;
        return pattern;
    }

    Pattern::Part part(char first) {
        Pattern::Part part;
        if (first == '(') part.group = alternatives();
        else if (first == '[') part.letters = letters_of_class();
        else part.letters = {string(1, first == '\\' && *next ? *next++ : first)};
        if (*next == '{') {
            char* end = nullptr;
            part.least = part.most = std::strtoll(next + 1, &end, 10);
            if (*end == ',') part.most = std::strtoll(end + 1, &end, 10);
            next = end + (*end != 0);
        } else if (*next && std::strchr("?*+", *next)) {
            part.least = *next == '+';
            part.most = *next == '?' ? 1 : UNBOUNDED;
            next++;
        }
        return part;
    }

    unsigned char class_character() {
        if (*next == '\\' && next[1]) next++;
        return *next++;
    }

    vector<string> letters_of_class() {
        bool is_negated = *next == '^';
        next += is_negated;
        std::bitset<256> has;
        while (*next && *next != ']') {
            int from = class_character();
            int to = from;
            if (*next == '-' && next[1] && next[1] != ']') {
                next++;
                to = class_character();
            }
            for (int c = from; c <= to; c++) has[c] = true;
        }
        if (*next) next++;
        if (is_negated) has.flip();
        vector<string> letters;
        for (const string& letter : pool) {
            if (has[(unsigned char)letter[0]]) letters.push_back(letter);
        }
        if (!letters.empty()) return letters;
        // A negated class tells nothing, so it gets the plainest letters.
        for (int c = is_negated ? 'a' : '!'; c <= (is_negated ? 'z' : '~'); c++) {
            if (has[c]) letters.emplace_back(1, c);
        }
        if (has[' '] && allows_space && !is_negated) letters.push_back(" ");
        if (letters.empty()) std::exit(REJECTED);
        return letters;
    }
};

inline void spell(const Pattern& pattern, Place& lengths, Place& letters, string& word) {
    Writer& out = writer();
    size_t last = pattern.alternatives.size() - 1;
    size_t chosen = last == 0 ? 0 : out.choose(letters, 0, last);
    letters.index += last > 0;
    for (const Pattern::Part& part : pattern.alternatives[chosen]) {
        Number length = part.least;
        if (part.most == 1 && part.least == 0) length = letters.random_below(2);
        else if (part.most > part.least) length = out.number(lengths, part.least, part.most);
        if (out.text.size() + word.size() + length > out.most_bytes) std::exit(TOO_LONG);
        for (; length > 0; length--) {
            if (part.letters.empty()) {
                spell(part.group, lengths, letters, word);
                continue;
            }
            const string* fixed = letters.spike();
            word += fixed ? *fixed : part.letters[out.choose(letters, 0, part.letters.size() - 1)];
            letters.count++;
            letters.index++;
        }
    }
}

inline string replayed(Place& place, bool is_line) {
    string value;
    if (!is_line) std::cin >> value;
    while (is_line && std::cin.peek() != '\n' && std::cin.peek() != EOF) value += std::cin.get();
    if (!std::cin) std::exit(REJECTED);
    writer().write(place.key + '\t' + value + '\n');
    return value;
}

inline Number read_number(Place& place, Number low, Number high) {
    Writer& out = writer();
    if (out.is_replay) return out.note(place, std::atoll(replayed(place, false).c_str()), low, high);
    bool closes = out.closes_at(place);
    Number value = closes ? std::atoll(place.closing_value.c_str()) : out.number(place, low, high);
    out.write(std::to_string(value));
    return value;
}

inline void read_fixed(char c) {
    Writer& out = writer();
    out.has_ended_line |= c == '\n';
    if (out.is_replay) std::cin.get();
    else out.text += c;
    if (out.is_replay && c == '\n') out.write("\n");
}

inline string chosen_word(const string& source, Place& words, Place& letters, bool is_line) {
    if (writer().closes_at(words)) return words.closing_value;
    if (!words.pool.empty()) {
        const string& word = words.pool[writer().choose(words, 0, words.pool.size() - 1)];
        writer().note(words, word.size(), word.size(), word.size());
        return word;
    }
    static std::map<Place*, std::pair<string, Pattern>> last_parsed;
    auto& parsed = last_parsed[&words];
    if (parsed.second.alternatives.empty() || parsed.first != source) {
        parsed = {source, PatternParser{source.c_str(), letters.pool, is_line}.alternatives()};
    }
    string word;
    spell(parsed.second, words, letters, word);
    return word;
}

inline string read_word(const string& source, const string& name, int line, bool is_line) {
    Writer& out = writer();
    Place& words = out.place_at('w', line, name);
    Place& letters = out.place_at('l', line, name);
    if (out.is_replay) return replayed(words, is_line);
    string word = chosen_word(source, words, letters, is_line);
    out.write(word);
    return word;
}

inline double read_real(double low, double high, int digits, const string& name, int line) {
    Writer& out = writer();
    Place& place = out.place_at('n', line, name);
    if (out.is_replay) return std::atof(replayed(place, false).c_str());
    double scale = std::pow(10, digits);
    Number least = std::ceil(std::max(low * scale, -1e15));
    Number most = std::floor(std::min(high * scale, 1e15));
    double value = out.closes_at(place) ? 0 : out.number(place, least, most) / scale;
    std::ostringstream text;
    text << std::fixed << std::setprecision(digits) << value;
    out.write(text.str());
    return value;
}
}  // namespace backwards

// From here on, the names are those of testlib.

struct pattern {
    std::string source;
    pattern(const std::string& source) : source(source) {}
    pattern(const char* source) : source(source) {}
    // The real validator has the last word.
    bool matches(const std::string&) const { return true; }
};

#define BACKWARDS_PLACE const std::string& name = "", int line = __builtin_LINE()

struct InStream {
    long long readLong(long long low = LLONG_MIN, long long high = LLONG_MAX, BACKWARDS_PLACE) {
        return backwards::read_number(backwards::writer().place_at('n', line, name), low, high);
    }
    int readInt(int low = INT_MIN, int high = INT_MAX, BACKWARDS_PLACE) {
        return readLong(low, high, name, line);
    }
    std::vector<long long> readLongs(int count, long long low, long long high, BACKWARDS_PLACE) {
        backwards::Place& place = backwards::writer().place_at('n', line, name);
        std::vector<long long> numbers;
        for (int i = 0; i < count; i++) {
            if (i > 0) readSpace();
            numbers.push_back(backwards::read_number(place, low, high));
        }
        return numbers;
    }
    std::vector<int> readInts(int count, int low, int high, BACKWARDS_PLACE) {
        std::vector<long long> numbers = readLongs(count, low, high, name, line);
        return {numbers.begin(), numbers.end()};
    }
    double readDouble(double low, double high, BACKWARDS_PLACE) {
        return backwards::read_real(low, high, 2, name, line);
    }
    double readStrictDouble(double low, double high, int least_digits, int most_digits, BACKWARDS_PLACE) {
        return backwards::read_real(low, high, std::max(least_digits, std::min(most_digits, 6)), name, line);
    }
    std::string readToken(const pattern& form = "[^ ]+", BACKWARDS_PLACE) {
        return backwards::read_word(form.source, name, line, false);
    }
    std::string readWord(const pattern& form = "[^ ]+", BACKWARDS_PLACE) {
        return readToken(form, name, line);
    }
    std::string readLine(const pattern& form = "[^]+", BACKWARDS_PLACE) {
        std::string text = backwards::read_word(form.source, name, line, true);
        readEoln();
        return text;
    }
    std::string readString(const pattern& form = "[^]+", BACKWARDS_PLACE) {
        return readLine(form, name, line);
    }
    char readChar(char expected) {
        backwards::read_fixed(expected);
        return expected;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() {}
    bool eof() {
        if (backwards::writer().is_replay) return std::cin.peek() == EOF;
        return !backwards::writer().has_another_case();
    }
    bool seekEof() { return eof(); }
};

static InStream inf;
enum TResult { _ok, _wa, _pe, _fail };

template <class... Any> void registerValidation(const Any&...) {}
template <class... Any> void setTestCase(const Any&...) {}
template <class... Any> void unsetTestCase(const Any&...) {}

template <class... Any> void ensuref(bool holds, const Any&...) {
    if (!holds) std::exit(backwards::REJECTED);
    backwards::writer().checks++;
}
inline void ensure(bool holds) { ensuref(holds); }
template <class... Any> void quitf(const Any&...) { ensuref(false); }

inline std::string format(const char* form, ...) {
    char text[1024];
    va_list values;
    va_start(values, form);
    std::vsnprintf(text, sizeof text, form, values);
    va_end(values);
    return text;
}

template <class Value> std::string vtos(const Value& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}
template <class Value> std::string toString(const Value& value) { return vtos(value); }
