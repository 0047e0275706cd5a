// 10473 Human cannonball: the least seconds to the goal. Running is 5 a second; a cannon throws
// exactly 50 in 2 s, and the rest is run. Point 0 is the start, and point 1 the goal.

use boj::*;

fn solve(io: &mut Io) {
    let mut points: Vec<(f64, f64)> = io.read_vec(2);
    let cannons = io.read();
    points.extend(io.read_vec::<(f64, f64)>(cannons));
    let found = Search::new(0..points.len(), [0]).dijkstra(|from, _, next| {
        for (to, &(x, y)) in points.iter().enumerate() {
            let distance = (x - points[from].0).hypot(y - points[from].1);
            next.push((to, Real(distance / 5.0)));
            if from >= 2 {
                next.push((to, Real(2.0 + (distance - 50.0).abs() / 5.0)));
            }
        }
    });
    writeln!(io, "{:.6}", found.cost(1).unwrap());
}

fn main() {
    run(solve);
}
