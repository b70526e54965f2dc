//! Sharing samples among rivals.

/// Gives every rival the same few samples, drops the worse half, and goes on until one is left. Returns each rival's
/// place in the list and its mean: the winner first, and then the others by how long they lasted.
pub(super) fn race(
    rivals: usize,
    samples_a_round: impl Fn(usize) -> u64,
    mut sample: impl FnMut(usize, u64) -> mlua::Result<f64>,
) -> mlua::Result<Vec<(usize, f64)>> {
    let mut running: Vec<(usize, f64)> = (0..rivals).map(|rival| (rival, 0.0)).collect();
    let (mut out, mut taken) = (Vec::new(), 0);
    while !running.is_empty() {
        let more = samples_a_round(running.len()).max(1);
        for (rival, total) in &mut running {
            *total = (taken..taken + more)
                .try_fold(*total, |total, number| sample(*rival, number).map(|own| total + own))?;
        }
        taken += more;
        // A tie goes to the one that was listed first.
        running.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let staying = if running.len() <= 2 { 0 } else { running.len().div_ceil(2) };
        out.splice(..0, running.drain(staying..).map(|(rival, total)| (rival, total / taken as f64)));
    }
    Ok(out)
}
