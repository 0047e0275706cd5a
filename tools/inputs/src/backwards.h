// Stands in for testlib.h, so that a validator runs backwards: each read takes the next choice of its column,
// puts that into its range, and prints it. This header decides nothing; validator.rs explains its words.
//
// stdin has "make", the most bytes and the columns, and stdout gets the input. Or stdin has "replay" and an
// input, and stdout gets a line for each read. stderr gets a line on the end, and one for each place.
#define _TESTLIB_H_
#include <algorithm>
#include <array>
#include <bitset>
#include <cctype>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

namespace backwards {
using std::string;
using std::to_string;
using std::vector;
using Number = long long;
using Count = unsigned long long;

const Number UNBOUNDED = 1LL << 40;
// A name that differs with each read must not make a place each time.
const size_t MOST_PLACES_IN_LINE = 16;
const size_t BYTES_OF_CHOICE = 9;

struct Choice {
    char tag;
    Count amount;
};

struct Place {
    string key;
    // Its column.
    string choices;
    Count period = 0;
    bool repeats = false;
    Place* restart = nullptr;
    Place* anchor = nullptr;
    vector<string> words;
    // What it has read.
    size_t order = 0;
    Count count = 0, blocks = 0, length = 0, width = 0, index = 0, read_at = 0;
    Count restarts_seen = 0, first_line = 0, last_line = 0, in_line = 0;
    Number least = LLONG_MAX, limit = LLONG_MIN, reached = LLONG_MIN, last = 0;
};

struct State {
    bool is_replay = false;
    size_t most_bytes = 0;
    std::map<string, Place> places;
    vector<Place*> in_order;
    vector<vector<std::pair<string, Place*>>> by_line;
    string out;
    Count reads = 0, line = 0, checks = 0;
    std::set<int> lines_checked;
    bool has_cases = false;
    // The answer of `eof()` and the character of `curChar()` hold until the next read.
    int is_at_end = -1, peeked = -1;
};
static State& state = *new State;

[[noreturn]] inline void stop(const char* end) {
    std::fwrite(state.out.data(), 1, state.out.size(), stdout);
    std::fflush(stdout);
    std::ostringstream log;
    log << "\nend\t" << end << '\t' << state.lines_checked.size() << '\t' << state.checks << '\t' << state.has_cases;
    for (Place* place : state.in_order) {
        log << "\nplace\t" << place->key << '\t' << place->count << '\t' << place->blocks << '\t' << place->length
            << '\t' << place->width << '\t' << place->index << '\t' << place->read_at << '\t'
            << (place->first_line == 0) << '\t' << place->least << '\t' << place->limit << '\t' << place->reached;
    }
    std::cerr << log.str() << std::endl;
    std::_Exit(0);
}

inline Count next_count() {
    Count count = 0;
    if (std::scanf("%llu", &count) != 1) std::_Exit(1);
    std::getchar();
    return count;
}

inline string next_text() {
    string text(next_count(), ' ');
    if (std::fread(&text[0], 1, text.size(), stdin) != text.size()) std::_Exit(1);
    return text;
}

inline Place* place_named(const string& key) {
    if (key.empty()) return nullptr;
    state.places[key].key = key;
    return &state.places[key];
}

inline bool start() {
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
#endif
    std::signal(SIGABRT, [](int) { stop("rejected"); });
    std::atexit([] { stop("legal"); });
    state.is_replay = std::getchar() == 'r';
    while (std::getchar() > ' ') {}
    if (state.is_replay) return true;
    state.most_bytes = next_count();
    for (Count columns = next_count(); columns > 0; columns--) {
        Place& place = *place_named(next_text());
        place.restart = place_named(next_text());
        place.anchor = place_named(next_text());
        place.period = next_count();
        place.repeats = next_count();
        for (Count words = next_count(); words > 0; words--) place.words.push_back(next_text());
        place.choices = next_text();
    }
    return true;
}
static bool has_started = start();

inline Place& place_at(char kind, int line, const string& name) {
    // The digits of `a[12]` are an index, and those of `x1` are part of the name.
    string label = {kind, '\t'};
    for (unsigned char c : name) {
        bool is_index = isdigit(c) && !isalpha((unsigned char)label.back());
        if (!is_index && c >= ' ' && c <= '~') label += c;
    }
    if (state.by_line.size() <= size_t(line)) state.by_line.resize(line + 1);
    auto& known = state.by_line[line];
    for (auto& entry : known) {
        bool takes_any = known.size() >= MOST_PLACES_IN_LINE && entry.first[0] == kind;
        if (entry.first == label || takes_any) return *entry.second;
    }
    Place& place = *place_named(to_string(line) + '\t' + label);
    place.first_line = state.line;
    place.order = state.in_order.size();
    known.emplace_back(label, &place);
    state.in_order.push_back(&place);
    return place;
}

inline Choice take(Place& place) {
    Count restarts = place.restart ? place.restart->count : 0;
    if (place.blocks == 0 || restarts != place.restarts_seen) {
        place.restarts_seen = restarts;
        place.blocks++;
        place.index = 0;
    }
    place.read_at = ++state.reads;
    Choice choice = {};
    if (!state.is_replay) {
        if (place.period == 0 || (place.index >= place.period && !place.repeats)) stop("needs more");
        Count at = (place.blocks - 1) * place.period + place.index % place.period;
        const char* bytes = &place.choices[at * BYTES_OF_CHOICE % place.choices.size()];
        choice.tag = bytes[0];
        std::memcpy(&choice.amount, bytes + 1, sizeof choice.amount);
    }
    place.in_line = place.last_line == state.line ? place.in_line + 1 : 1;
    place.last_line = state.line;
    place.width = std::max(place.width, place.in_line);
    place.length = std::max(place.length, ++place.index);
    place.count++;
    return choice;
}

inline Number note(Place& place, Number value, Number low, Number high) {
    place.least = std::min(place.least, low);
    place.limit = std::max(place.limit, high);
    place.reached = std::max(place.reached, value);
    return place.last = value;
}

inline Number put_into(Place& place, Choice choice, Number low, Number high) {
    if (low > high) stop("rejected");
    // The widest range has one value more than fits, and so the span 0.
    Count span = Count(high) - Count(low) + 1;
    Count steps = span == 0 ? choice.amount : choice.amount % span;
    Count value = choice.amount;
    if (choice.tag == '+') value = low + steps;
    if (choice.tag == '-') value = high - steps;
    if (choice.tag == '>' && place.anchor) value += place.anchor->last;
    return note(place, std::min(std::max(Number(value), low), high), low, high);
}

inline void write(const string& text) {
    state.is_at_end = state.peeked = -1;
    if (state.is_replay) return;
    state.out += text;
    if (state.out.size() > state.most_bytes) stop("too long");
}

// A number ends the fields before the tab, and a word follows the tab.
inline void log_read(Place& place, Number low, Number high, const string& value) {
    state.out += to_string(place.order) + ' ' + to_string(state.line) + ' ' + to_string(low) + ' ';
    state.out += to_string(high) + value + '\n';
}

inline Number replayed(Place& place, Number value, Number low, Number high) {
    if (value < low || value > high) stop("rejected");
    log_read(place, low, high, ' ' + to_string(value) + '\t');
    return note(place, value, low, high);
}

inline int peek() { return std::ungetc(std::getchar(), stdin); }

inline string replayed_word(Place& place, bool is_line) {
    string word;
    while (peek() != EOF && peek() != '\n' && (is_line || peek() != ' ')) word += std::getchar();
    log_read(place, 0, 0, '\t' + word);
    return word;
}

inline Number read_number(Place& place, Number low, Number high) {
    Choice choice = take(place);
    Number value = 0;
    if (!state.is_replay) value = put_into(place, choice, low, high);
    else if (std::scanf("%lld", &value) == 1) replayed(place, value, low, high);
    else stop("rejected");
    write(to_string(value));
    return value;
}

// A choice that prints nothing. `seen` is its value in a replay.
inline Number read_unseen(Place& place, Number low, Number high, Number seen) {
    Choice choice = take(place);
    return state.is_replay ? replayed(place, seen, low, high) : put_into(place, choice, low, high);
}

inline void read_fixed(char c) {
    if (state.is_replay && std::getchar() != (unsigned char)c) stop("rejected");
    write(string(1, c));
    state.line += c == '\n';
}

// A pattern of testlib: alternatives, each a row of parts that are repeated. A part without letters is a group.
struct Part {
    string letters;
    vector<vector<Part>> group;
    Number least = 1, most = 1;
};

struct PatternParser {
    const char* next;
    bool allows_space;

    vector<vector<Part>> alternatives() {
        vector<vector<Part>> all(1);
        while (*next && *next != ')') {
            char c = *next++;
            if (c == '|') all.emplace_back();
            else if (c != ' ') all.back().push_back(part(c));
        }
        if (*next) next++;
        return all;
    }

    Part part(char first) {
        Part part;
        if (first == '(') part.group = alternatives();
        else if (first == '[') part.letters = letters_of_class();
        else part.letters = string(1, first == '\\' && *next ? *next++ : first);
        if (*next == '{') {
            char* end = nullptr;
            part.least = part.most = std::strtoll(next + 1, &end, 10);
            if (*end == ',') part.most = std::strtoll(end + 1, &end, 10);
            next = end + (*end != 0);
        } else if (*next && std::strchr("?*+", *next)) {
            part.least = *next == '+';
            part.most = *next++ == '?' ? 1 : UNBOUNDED;
        }
        return part;
    }

    unsigned char class_character() {
        if (*next == '\\' && next[1]) next++;
        return *next++;
    }

    string letters_of_class() {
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
        string letters;
        for (int c = '!'; c <= '~'; c++) {
            if (has[c] != is_negated) letters += c;
        }
        // At an end of the range, the space would make the plainest inputs blank.
        if (has[' '] != is_negated && allows_space) letters.insert((letters.size() + 1) / 2, " ");
        if (letters.empty()) stop("rejected");
        return letters;
    }
};

inline char letter_of(const string& letters, Place& place) {
    Choice choice = take(place);
    if (choice.tag == '=') choice.amount = letters.find(char(choice.amount));
    return letters[put_into(place, choice, 0, letters.size() - 1)];
}

// One choice gives the length of every part of a word. Its letters also choose among alternatives.
inline void spell(const Part& part, Choice length, Place& lengths, Place& letters, string& word) {
    Number count = part.least;
    if (part.least == 0 && part.most == 1) count = put_into(letters, take(letters), 0, 1);
    else if (part.most > part.least) count = put_into(lengths, length, part.least, part.most);
    if (state.out.size() + word.size() + count > state.most_bytes) stop("too long");
    for (; count > 0; count--) {
        if (part.letters.size() == 1) word += part.letters;
        if (part.letters.size() > 1) word += letter_of(part.letters, letters);
        if (part.group.empty()) continue;
        size_t last = part.group.size() - 1;
        for (const Part& inner : part.group[last == 0 ? 0 : put_into(letters, take(letters), 0, last)]) {
            spell(inner, length, lengths, letters, word);
        }
    }
}

inline string read_word(const string& pattern, const string& name, int line, bool is_line) {
    Place& lengths = place_at('w', line, name);
    Place& letters = place_at('l', line, name);
    Choice choice = take(lengths);
    string word;
    if (state.is_replay) {
        word = replayed_word(lengths, is_line);
    } else if (choice.tag == 'w') {
        word = lengths.words[choice.amount];
        note(lengths, word.size(), word.size(), word.size());
    } else {
        static std::map<Place*, std::pair<string, Part>> last_parsed;
        auto& parsed = last_parsed[&lengths];
        if (parsed.second.group.empty() || parsed.first != pattern) {
            parsed.first = pattern;
            parsed.second.group = PatternParser{pattern.c_str(), is_line}.alternatives();
        }
        spell(parsed.second, choice, lengths, letters, word);
    }
    write(word);
    return word;
}

// A real number is chosen as a count of its last digit, and replayed as a word.
inline double read_real(Place& place, double low, double high, int digits) {
    Choice choice = take(place);
    double scale = std::pow(10, digits);
    string word;
    if (state.is_replay) {
        word = replayed_word(place, false);
    } else if (choice.tag == 'w') {
        word = place.words[choice.amount];
    } else {
        Number least = std::ceil(std::max(low * scale, -1e15));
        Number most = std::floor(std::min(high * scale, 1e15));
        char text[64];
        std::snprintf(text, sizeof text, "%.*f", digits, put_into(place, choice, least, most) / scale);
        word = text;
    }
    write(word);
    return std::atof(word.c_str());
}

inline void check(bool holds, int line) {
    static int last_line = -1;
    if (line != last_line) state.lines_checked.insert(last_line = line);
    if (!holds) stop("rejected");
    state.checks++;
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

#define BACKWARDS_PLACE const std::string &name = "", int line = __builtin_LINE()

template <class... Any> void registerValidation(const Any&...) {}
inline void setTestCase(int) { backwards::state.has_cases = true; }
inline void unsetTestCase() {}

struct InStream {
    long long readLong(long long low = LLONG_MIN, long long high = LLONG_MAX, BACKWARDS_PLACE) {
        return backwards::read_number(backwards::place_at('n', line, name), low, high);
    }
    int readInt(int low = INT_MIN, int high = INT_MAX, BACKWARDS_PLACE) { return readLong(low, high, name, line); }
    unsigned long long readUnsignedLong(unsigned long long low = 0, unsigned long long high = -1, BACKWARDS_PLACE) {
        return readLong(low, std::min<unsigned long long>(high, LLONG_MAX), name, line);
    }
    template <class Value, class Read> std::vector<Value> readList(int count, Read read) {
        std::vector<Value> values;
        for (int i = 0; i < count; i++) {
            if (i > 0) readSpace();
            values.push_back(read());
        }
        return values;
    }
    std::vector<long long> readLongs(int count, long long low, long long high, BACKWARDS_PLACE) {
        backwards::Place& place = backwards::place_at('n', line, name);
        return readList<long long>(count, [&] { return backwards::read_number(place, low, high); });
    }
    std::vector<int> readInts(int count, int low, int high, BACKWARDS_PLACE) {
        std::vector<long long> numbers = readLongs(count, low, high, name, line);
        return {numbers.begin(), numbers.end()};
    }
    double readStrictDouble(double low, double high, int least_digits, int most_digits, BACKWARDS_PLACE) {
        int digits = std::max(least_digits, std::min(most_digits, 6));
        return backwards::read_real(backwards::place_at('n', line, name), low, high, digits);
    }
    double readDouble(double low, double high, BACKWARDS_PLACE) { return readStrictDouble(low, high, 2, 2, name, line); }
    std::string readToken(const pattern& form = "[^ ]+", BACKWARDS_PLACE) {
        return backwards::read_word(form.source, name, line, false);
    }
    std::string readWord(const pattern& form = "[^ ]+", BACKWARDS_PLACE) { return readToken(form, name, line); }
    std::vector<std::string> readTokens(int count, const pattern& form = "[^ ]+", BACKWARDS_PLACE) {
        return readList<std::string>(count, [&] { return readToken(form, name, line); });
    }
    std::string readLine(const pattern& form = "[^]+", BACKWARDS_PLACE) {
        std::string text = backwards::read_word(form.source, name, line, true);
        readEoln();
        return text;
    }
    std::string readString(const pattern& form = "[^]+", BACKWARDS_PLACE) { return readLine(form, name, line); }
    char curChar(BACKWARDS_PLACE) {
        using namespace backwards;
        if (state.peeked < 0) state.peeked = read_unseen(place_at('l', line, name), 0, 255, peek() & 255);
        return state.peeked;
    }
    char readChar(BACKWARDS_PLACE) { return readChar(curChar(name, line)); }
    char nextChar(BACKWARDS_PLACE) { return readChar(name, line); }
    char readChar(char expected) {
        backwards::read_fixed(expected);
        return expected;
    }
    char readSpace() { return readChar(' '); }
    void readEoln() { readChar('\n'); }
    void readEof() {}
    void skipBlanks() {}
    void setTestCase(int number) { ::setTestCase(number); }
    bool eoln(BACKWARDS_PLACE) {
        using namespace backwards;
        bool ends = read_unseen(place_at('n', line, name), 0, 1, peek() == '\n');
        if (ends) readEoln();
        return ends;
    }
    bool eof(int line = __builtin_LINE()) {
        using namespace backwards;
        if (state.is_at_end < 0) state.is_at_end = !read_unseen(place_at('n', line, "eof()"), 0, 1, peek() != EOF);
        return state.is_at_end;
    }
    bool seekEof(int line = __builtin_LINE()) { return eof(line); }
};
static InStream inf;

#define ensure(holds) backwards::check(bool(holds), __LINE__)
#define ensuref(holds, ...) ensure(holds)
#define quitf(...) ensure(false)

// A better match than `std::format`, which a newer library has.
template <class... Values> std::string format(const char* form, Values&&... values) {
    char text[1024];
    std::snprintf(text, sizeof text, form, values...);
    return text;
}

template <class Value> std::string vtos(const Value& value) {
    std::ostringstream text;
    text << value;
    return text.str();
}
template <class Value> std::string toString(const Value& value) { return vtos(value); }
