//! `ttt serve` over HTTP, and the HTML report as a file. tests/browser looks at the pages.

mod support;

#[cfg(target_os = "linux")]
#[path = "serve/machine.rs"]
mod machine;
#[path = "serve/playing.rs"]
mod playing;
#[path = "serve/record.rs"]
mod record;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use support::{Folder, assert_has};

/// A `ttt serve` on a port of its own, which ends with the test.
struct Server {
    process: Child,
    host: String,
}

impl Server {
    fn start(folder: &Folder, flags: &str) -> Server {
        Server::of(&mut folder.command(&format!("serve --port 0 --json {flags}")))
    }

    fn of(command: &mut Command) -> Server {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let said: Value = serde_json::from_str(&line).unwrap();
        let host = said["url"].as_str().unwrap().split('/').nth(2).unwrap().into();
        Server { process, host }
    }

    fn send(&self, request: &str, headers: &str, body: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        write!(stream, "{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {length}\r\n\r\n")
            .unwrap();
        stream.write_all(body).unwrap();
        stream
    }

    fn own_headers(&self) -> String {
        format!("Host: {}\r\nContent-Type: application/json", self.host)
    }

    fn exchange(&self, request: &str, headers: &str, body: &[u8]) -> (u16, Value) {
        let mut answer = String::new();
        // A server that refuses a body unread may reset the connection after its answer.
        _ = self.send(request, headers, body).read_to_string(&mut answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), serde_json::from_str(body).unwrap_or_default())
    }

    fn call(&self, request: &str, body: Value) -> (u16, Value) {
        self.exchange(request, &self.own_headers(), body.to_string().as_bytes())
    }

    #[track_caller]
    fn ok(&self, request: &str, body: Value) -> Value {
        let (status, answer) = self.call(request, body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    #[track_caller]
    fn open(&self, game: &str, seats: &[&str]) -> Value {
        self.ok("POST /api/games", order(json!({ "game": game }), seats))
    }

    fn look(&self, view: &Value) -> Value {
        self.ok(&on("GET", view), json!(null))
    }

    fn attempt(&self, view: &Value, action: Value) -> (u16, Value) {
        self.call(&on("POST", view), json!({ "version": view["version"], "action": action }))
    }

    /// Gives the whole view after the action.
    #[track_caller]
    fn act(&self, view: &Value, action: Value) -> Value {
        let (status, answer) = self.attempt(view, action);
        assert_eq!(status, 200, "{answer}");
        self.look(view)
    }

    /// Plays a game against one opponent, and resigns at once.
    fn resign_to(&self, opponent: &str) -> Value {
        self.act(&self.open("grid", &["human", opponent]), json!("resign"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The request of the start page. `fields` also has the game, and any pieces.
fn order(mut fields: Value, seats: &[&str]) -> Value {
    let [game, pieces] = ["game", "pieces"].map(|key| fields.as_object_mut().unwrap().remove(key));
    let rules = json!({ "game": game, "pieces": pieces, "fields": fields });
    json!({ "chosen": { "rules": rules, "seats": seats } })
}

fn on(method: &str, view: &Value) -> String {
    format!("{method} /api/games/{}", view["id"].as_str().unwrap())
}

fn moves(view: &Value) -> Vec<&str> {
    view["replay"]["moves"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|it| it["move"].as_str())
        .collect()
}

#[test]
fn bad_requests_are_explained_and_change_nothing() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let view = server.act(&server.open("grid", &["human", "human"]), json!({ "move": "b2" }));
    let request =
        |version: u64, action: Value| json!({ "version": version, "action": action }).to_string();
    for (body, status, message) in [
        (request(1, json!({ "move": "b2" })), 422, "b2 is already taken"),
        (request(1, json!({ "move": "d1" })), 422, "off the board"),
        (request(1, json!({ "move": "" })), 422, "is not a cell"),
        (request(0, json!({ "move": "a1" })), 409, "has moved on"),
        (request(1, json!("advance")), 422, "a person's turn"),
        (request(1, json!({ "path": ["a1"] })), 422, "no round of words"),
        (request(1, json!("begin")), 422, "no round to start"),
        (request(1, json!("cheat")), 400, "malformed"),
        ("{".into(), 400, "malformed"),
        (request(1, json!({ "move": "a".repeat(20_000) })), 413, "too large"),
    ] {
        let (got, answer) =
            server.exchange(&on("POST", &view), &server.own_headers(), body.as_bytes());
        assert_eq!(got, status, "{answer}");
        assert_has(answer["error"].as_str().unwrap(), &[message]);
        assert_eq!(server.look(&view), view);
    }
    let bots = server.open("grid", &["random", "human"]);
    for action in [json!({ "move": "a1" }), json!("resign"), json!("hint"), json!("undo")] {
        assert_eq!(
            server.call(&on("POST", &bots), json!({ "version": 0, "action": action })).0,
            422
        );
    }
    assert_eq!(server.call("GET /api/games/none", json!(null)).0, 404);
}

#[test]
fn other_hosts_and_origins_are_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let own = server.own_headers();
    let status = |headers: &str| server.exchange("GET /api/overview", headers, b"").0;
    assert_eq!(status(&format!("{own}\r\nOrigin: http://{}", server.host)), 200);
    assert_eq!(status(&own.replace("127.0.0.1", "localhost")), 200);
    for headers in [
        "Accept: */*".into(),
        own.replace("127.0.0.1", "elsewhere.invalid"),
        own.replace("127.0.0.1", "localhost.invalid"),
        format!("{own}\r\nOrigin: http://elsewhere.invalid"),
        format!("{own}\r\nOrigin: http://127.0.0.1:1"),
        format!("{own}\r\nOrigin: null"),
        format!("{own}\r\nSec-Fetch-Site: cross-site"),
    ] {
        assert_eq!(status(&headers), 403, "{headers}");
    }
}

#[test]
fn scripts_come_only_from_the_players_folder_and_the_match_file() {
    let (folder, bot) = (Folder::new(), "function move(game) return game.moves[1] end");
    folder.write("players/mine.lua", bot).write("listed.lua", bot).write("private.lua", bot);
    folder.write("m.ron", r#"Match(roster: ["listed.lua", "random"])"#);
    let server = Server::start(&folder, "m.ron");
    let view = server.open("grid", &["script/mine", "given/listed"]);
    assert_eq!(
        moves(&server.act(&server.act(&view, json!("advance")), json!("advance"))),
        ["a1", "b1"]
    );
    for player in
        ["private", "private.lua", "script/private", "script/../private", "given/private", "*"]
    {
        let order = order(json!({ "game": "grid" }), &["human", player]);
        assert_eq!(server.call("POST /api/games", order).0, 422, "{player}");
    }
    assert_eq!(server.call("GET /assets/../m.ron", json!(null)).0, 404);

    folder.write("m.ron", "Match(\n  rooster: [])");
    let (_, answer) = server.call("POST /api/games", json!("given"));
    assert_has(&answer.to_string(), &["m.ron:2:3", "did you mean `roster`"]);
}

#[test]
fn a_watched_game_is_the_one_that_its_seed_gives_in_the_terminal() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--seed 11");
    let mut view = server.open("ultimate", &["script/random_pick", "blocker"]);
    while !view["turn"].is_null() {
        view = server.act(&view, json!("advance"));
    }
    let log = folder.log("play random_pick blocker --game ultimate --seed 11");
    assert_eq!(
        (json!(moves(&view)), &view["places"]),
        (log[0]["moves"].clone(), &log[0]["places"])
    );
}

#[test]
fn a_looping_bot_holds_up_no_other_request() {
    let folder = Folder::new();
    folder.write("players/loop.lua", "function move() while true do end end");
    let server = Server::start(&folder, "--steps 1e15");
    let stuck = server.open("grid", &["script/loop", "random"]);
    let body = json!({ "version": 0, "action": "advance" }).to_string();
    let mut waiting = server.send(&on("POST", &stuck), &server.own_headers(), body.as_bytes());
    waiting.set_read_timeout(Some(Duration::from_millis(300))).unwrap();
    assert!(waiting.read(&mut [0]).is_err());

    let other = server.open("grid", &["script/centre", "random"]);
    assert_eq!(moves(&server.act(&other, json!("advance"))), ["b2"]);
    assert_eq!(server.look(&stuck), stuck);
    server.ok(&format!("{}/again", on("POST", &stuck)), json!(null));
}

#[test]
fn open_games_are_bounded_and_none_under_way_is_dropped() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let untouched = server.open("grid", &["human", "human"]);
    let begin = |_| server.act(&server.open("grid", &["human", "human"]), json!({ "move": "a1" }));
    let games: Vec<_> = (0..32).map(begin).collect();
    assert_eq!(server.call(&on("GET", &untouched), json!(null)).0, 404);
    assert_eq!(server.call("POST /api/games", json!("given")).0, 429);
    assert_eq!(server.look(&games[0]), games[0]);
    server.ok(&on("DELETE", &games[0]), json!(null));
    server.ok("POST /api/games", json!("given"));
}

#[test]
fn a_bot_on_the_command_line_is_played_and_read_afresh() {
    let folder = Folder::new();
    let write =
        |cell| _ = folder.write("players/mine.lua", format!("function move() return '{cell}' end"));
    write("a1");
    let server = Server::start(&folder, "mine");
    assert_eq!(server.ok("GET /api/overview", json!(null))["names_a_game"], true);
    for cell in ["a1", "c3"] {
        write(cell);
        let view =
            server.act(&server.ok("POST /api/games", json!("given")), json!({ "move": "b2" }));
        assert_eq!(moves(&server.act(&view, json!("advance"))), ["b2", cell]);
        assert_eq!(view["replay"]["moves"][0].get("steps"), None, "a person spends none");
    }
}

#[test]
fn mistakes_on_the_command_line_are_explained() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let port = server.host.split_once(':').unwrap().1;
    folder.ttt(&format!("serve --port {port}")).refused(&["is in use", "another --port"]);
    folder.ttt("serve --game chess").refused(&["no game called `chess`"]);
    folder.ttt("serve --present").refused(&["<FILE>"]);
    folder.ttt("serve none.db").refused(&["none.db"]);
    folder.write("notes.db", "words").ttt("serve notes.db").refused(&["notes.db"]);
}

fn class(bots: usize, fields: &str) -> Folder {
    let folder = Folder::new();
    let source = "function move(game) local SOURCE_TEXT print('PRINTED_TEXT')\n\
        return game.moves[math.random(#game.moves)] end";
    for number in 0..bots {
        folder.write(&format!("homework/student{number}.lua"), source);
    }
    folder.write(
        "homework/studentx.lua",
        "function move() local SOURCE_TEXT error('ERROR_TEXT') end",
    );
    folder.write("homework/names.csv", "name,label\nstudent0,Zoë Label\n");
    folder.write("year9.ron", format!(r#"Match(roster: ["homework/*"], seed: 918273, {fields})"#));
    folder
}

#[test]
fn a_served_report_is_public_unless_it_is_asked_to_be_private() {
    let folder = class(3, "format: RoundRobin");
    folder.ttt("run year9.ron").ok();
    for (flag, is_private) in [("--present", false), ("--private", true)] {
        let served = Server::start(&folder, &format!("results/year9.db {flag}"));
        let get = |path: &str| served.ok(&format!("GET /api/report{path}"), Value::Null);
        let report = get("");
        let addresses = report["games"].as_array().unwrap().iter().map(|it| &it["address"]);
        let replay = |it: &Value| get(&format!("/games/{}", it.as_str().unwrap()));
        let all = format!("{report} {}", addresses.map(replay).collect::<Value>());
        assert!(all.contains("Zoë Label") && !all.contains("SOURCE_TEXT"));
        for secret in ["student0", "PRINTED_TEXT", "ERROR_TEXT", "918273"] {
            assert_eq!(all.contains(secret), is_private, "{secret}");
        }
    }
}

#[test]
fn a_large_event_keeps_a_stated_selection_under_10_mb() {
    let folder = class(11, "format: RoundRobin, size: 12, in_a_row: 12, games: 20");
    folder.ttt("run year9.ron").ok();
    folder.ttt("report results/year9.db -o report.html --private").ok();
    let page = folder.read("report.html");
    assert!((9_000_000..10_000_000).contains(&page.len()), "{}", page.len());
    let data = page.split_once(r#"id="report">"#).unwrap().1.split_once("</script>").unwrap().0;
    let report: Value = serde_json::from_str(data).unwrap();
    let games = report["games"].as_array().unwrap();
    assert_has(
        &report["selection"].as_str().unwrap().replace(',', ""),
        &[&format!("{} of the 1320 games", games.len())],
    );
    for entrant in 0..12 {
        assert!(games.iter().filter(|game| game["seats"][0] == entrant).count() > 5);
    }
}
