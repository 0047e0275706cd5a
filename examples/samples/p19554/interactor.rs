// Its last argument is a file with N and the secret number. It answers `? X` with -1 if X is too
// low, 1 if it is too high, and 0 if it is right. Exit code 0 accepts, and 1 rejects.

use std::process::ExitCode;
use std::{env, fs, io};

const MOST_QUESTIONS: usize = 50;

fn main() -> ExitCode {
    let sample = fs::read_to_string(env::args().last().unwrap()).unwrap();
    let numbers: Vec<i64> = sample.split_whitespace().flat_map(str::parse).collect();
    let (n, secret) = (numbers[0], numbers[1]);
    println!("{n}");
    for (asked, line) in io::stdin().lines().map_while(Result::ok).enumerate() {
        let (kind, number) = line.trim().split_once(' ').unwrap_or_default();
        match (kind, number.parse::<i64>()) {
            ("?", Ok(guess)) if asked < MOST_QUESTIONS => println!("{}", (guess - secret).signum()),
            ("=", Ok(answer)) if answer == secret => return ExitCode::SUCCESS,
            _ => break,
        }
    }
    eprintln!("the number was {secret}");
    ExitCode::FAILURE
}
