//! Holds snapshots to fresh VMs, and the reachable library to its audit.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{LuaBot, LuaRuntime, Scripted};
use crate::arbiter::{Arbiter, Deal, Record};
use crate::bots::{Limits, SourceFiles};
use crate::games::{Grid, Ultimate, Words};
use crate::rules::{Piece, Rng, Seat};

pub(super) const LIMITS: Limits = Limits { steps: 300_000, memory_mb: 2, cpu_seconds: None };

pub(super) fn bot(source: &str) -> Arc<LuaBot> {
    Arc::new(LuaBot::new(
        SourceFiles::single("bot.lua", source),
        Default::default(),
        Default::default(),
    ))
}

pub(super) fn fresh_players<G: Scripted>(game: &G) -> Vec<LuaRuntime<G>> {
    let pieces = Piece::defaults(game.seats());
    Seat::all(game.seats())
        .map(|seat| LuaRuntime::new(game, seat, &pieces, LIMITS).unwrap())
        .collect()
}

fn play<G: Scripted>(
    game: &G,
    players: &mut [LuaRuntime<G>],
    bots: &[Arc<LuaBot>],
    seating: &[usize],
    seed: u64,
) -> Record {
    players
        .iter_mut()
        .zip(seating)
        .for_each(|(player, &number)| player.assign(&bots[number], LIMITS.steps));
    Arbiter::new(game.clone()).play(Deal::new(seed), players, &mut ()).clone()
}

/// Ways for a bot to leave a mark on its VM, or to see one.
const DISTURBANCES: &[&str] = &[
    "count = (count or 0) + 1; print(count)",
    "string.mark = (string.mark or '') .. 'x'; print(('').mark)",
    "getmetatable('').__mod = function() return 1 end",
    "print(getmetatable('').__mod, {}, math.floor, coroutine.create(print))",
    "setmetatable(_G, { __index = function(_, key) return nil end }); print(getmetatable(_G))",
    "math.randomseed(7)",
    "print(math.random(1000))",
    "print(collectgarbage('count'), os.clock())",
    "collectgarbage('stop')",
    "collectgarbage('incremental', 100, 400, 8)",
    "collectgarbage('generational', 1, 10)",
    "collectgarbage()",
    "collectgarbage('step')",
    "for i = 1, 2000 do local _ = { ('x'):rep(i % 300) } end",
    "hoard = { hoard, ('y'):rep(400000) }",
    "setmetatable({}, { __gc = function() print('finalised') end })",
    "weak = weak or setmetatable({}, { __mode = 'k' }); weak[{}] = 1; print(next(weak))",
    "step = step or coroutine.wrap(function() for i = 1, 99 do coroutine.yield(i) end end); print(step())",
    "package.loaded.memory = (package.loaded.memory or 0) + 1; print(require('memory'))",
    "print(pcall(string.rep))",
    "grown = grown or {}; for i = 1, 3000 do grown[#grown + 1], grown[{}] = i, i end",
    "load('local f = ...; return f(f)', '@main.lua')(function() end); load('return 1')()",
    "if game then print(game:position():playout(), game:position():random_move()) end",
    "if game then game.moves[1].mark = (game.moves[1].mark or 0) + 1; print(game.moves[1].mark) end",
    "if game then game.board[1] = { x = 1 }; game.history.x = 1; game.extra = tostring(game.extra) end",
    "if game then kept = kept or game:position(); print(kept:key(), getmetatable(kept).mark); getmetatable(kept).mark = 1 end",
    "if game and #game.history > 4 then while true do end end",
    "if game and #game.history > 5 then error({}) end",
];

fn disturbing_bot(rng: &mut Rng) -> Arc<LuaBot> {
    let mut lines = |most: usize| {
        let picks =
            (0..rng.below(most)).map(|_| format!("do {} end\n", rng.pick(DISTURBANCES).unwrap()));
        picks.collect::<String>()
    };
    let answer = "return game.moves[game:steps_left() % #game.moves + 1]";
    bot(&format!("{}function move(game)\n{}{answer}\nend", lines(4), lines(7)))
}

#[test]
fn snapshots_play_exactly_as_fresh_vms_do() {
    fn check<G: Scripted>(game: &G, rng: &mut Rng, reasons: &mut BTreeSet<&str>) {
        let bots: Vec<_> = (0..12).map(|_| disturbing_bot(rng)).collect();
        let mut reused = fresh_players(game);
        for _ in 0..80 {
            let seating: Vec<_> = (0..game.seats()).map(|_| rng.below(bots.len())).collect();
            let seed = rng.bits();
            let record = play(game, &mut reused, &bots, &seating, seed);
            assert_eq!(record, play(game, &mut fresh_players(game), &bots, &seating, seed));
            reasons.extend(record.forfeits.iter().map(|forfeit| forfeit.fault.reason().name()));
        }
    }
    let (mut rng, mut reasons) = (Rng::new(1), BTreeSet::new());
    check(&Grid::new(3, 3, 3, 2).unwrap(), &mut rng, &mut reasons);
    check(&Grid::new(5, 4, 4, 3).unwrap(), &mut rng, &mut reasons);
    check(&Ultimate::default(), &mut rng, &mut reasons);
    assert!(reasons.is_superset(&["error", "memory", "steps"].into()), "{reasons:?}");
}

#[test]
fn the_profiler_counts_every_step_and_changes_no_game() {
    let (game, mut rng) = (Ultimate::default(), Rng::new(2));
    for _ in 0..150 {
        let (bots, seed) = ([disturbing_bot(&mut rng), disturbing_bot(&mut rng)], rng.bits());
        let mut profiled = fresh_players(&game);
        for (player, bot) in profiled.iter_mut().zip(&bots) {
            player.assign(bot, LIMITS.steps);
            player.profiler();
        }
        let record = play(&game, &mut profiled, &bots, &[0, 1], seed);
        assert_eq!(record, play(&game, &mut fresh_players(&game), &bots, &[0, 1], seed));
        for (player, steps) in profiled.iter_mut().zip(record.steps) {
            let counts = player.profiler().take();
            assert_eq!((counts.total(), counts.stacks.values().sum()), (steps, steps));
        }
    }
}

#[test]
fn no_way_of_changing_a_table_of_game_goes_unnoticed() {
    fn check<G: Scripted>(game: &G, games: u64) {
        let bots = [bot(include_str!("../../../tests/bots/ordinary/meddler.lua"))];
        let mut players = fresh_players(game);
        for seed in 0..games {
            assert_eq!(play(game, &mut players, &bots, &[0; 3], seed).forfeits, []);
        }
    }
    check(&Grid::new(5, 4, 4, 3).unwrap(), 200);
    check(&Grid::new(13, 11, 6, 2).unwrap(), 5);
    check(&Ultimate::default(), 50);
}

/// Prints the path of everything but plain data that it can reach.
const EXPLORER: &str = r#"
local seen = {}
local function explore(path, value, is_data)
  if type(value) == "table" and not seen[value] then
    seen[value] = true
    for key, member in pairs(value) do explore(path .. "." .. key, member, is_data) end
    explore(path .. ".metatable", getmetatable(value), is_data)
  elseif type(value) == "function" or (value ~= nil and type(value) ~= "table" and not is_data) then
    print(path)
  end
end
return function(game)
  seen[package.loaded], seen[io.stderr] = true, true
  for name, value in pairs(_G) do
    if name ~= "_G" then explore(name, value) end
  end
  seen[_G], seen[package.loaded], seen[io.stderr] = true, nil, nil
  explore("package.loaded", package.loaded)
  explore("io.stdout", io.stdout)
  explore("string.metatable", getmetatable(""))
  explore("cell", game.moves and game.moves[1], true)
  seen[getmetatable(game.moves and game.moves[1]) or seen] = true
  explore("game", game, true)
  if game.position then
    explore("position", game:position().moves and getmetatable(game:position()).__index)
    explore("position.metatable", getmetatable(game:position()), true)
  end
  assert(io.stdout == io.stderr)
  error("done")
end"#;

#[test]
fn what_a_bot_can_reach_is_exactly_what_is_audited() {
    fn reached<G: Scripted>(game: &G) -> Vec<String> {
        let record = play(game, &mut fresh_players(game), &[bot(EXPLORER)], &[0, 0], 1);
        assert!(record.forfeits[0].fault.message().ends_with("done"), "{:?}", record.forfeits);
        record.prints[0].text.lines().map(String::from).collect()
    }
    let all = [
        reached(&Grid::new(3, 3, 3, 2).unwrap()),
        reached(&Ultimate::default()),
        reached(&Words::new(4, 4, 2).unwrap()),
    ];
    let reachable: BTreeSet<String> = all.concat().into_iter().collect();

    let page = include_str!("../../../docs/metering.md");
    let table = page.split("## Functions").nth(1).unwrap().split("\n## ").next().unwrap();
    let first_cells = table.lines().filter_map(|row| row.strip_prefix("| ")?.split(" | ").next());
    let audited: BTreeSet<String> = first_cells
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .map(|name| name.replace(':', "."))
        .collect();
    assert_eq!(reachable.symmetric_difference(&audited).collect::<Vec<_>>(), [""; 0]);
}
