//! The class server over HTTP and through its commands. tests/browser looks at its pages.

mod support;

#[path = "host/access.rs"]
mod access;
#[path = "host/ladder.rs"]
mod ladder;
#[path = "host/setup.rs"]
mod setup;
#[path = "host/storage.rs"]
mod storage;
#[path = "host/teacher.rs"]
mod teacher;
#[path = "host/versions.rs"]
mod versions;

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use support::{Folder, Ran};

const FIRST_FREE: &str = "function move(game) return game.moves[1] end";
const LAST_FREE: &str = "function move(game) return game.moves[#game.moves] end";
const BROKEN: &str = "function move(game)\n  return nothing.here\nend";
const ROSTER: &str = "id,name\nid-ada,Ada Lovelace\nid-bo,Bo Diddley\nid-cy,Cy Twombly\n";
/// Keeps a failure from hanging: so many looks, 100 ms apart.
const PATIENCE: usize = 3000;

/// A course with the students of [`ROSTER`], whose server ends with the test.
struct Course {
    folder: Folder,
    process: Option<Child>,
    host: String,
    /// By `ada`, `bo`, `cy` and `teacher`.
    secrets: HashMap<String, String>,
}

impl Course {
    fn new(fields: &str) -> Course {
        Course::with_files(fields, &[])
    }

    fn with_files(fields: &str, files: &[(&str, &str)]) -> Course {
        let folder = Folder::new();
        files.iter().for_each(|(name, text)| _ = folder.write(name, text));
        folder.write("host.ron", format!("Host({fields})")).write("roster.csv", ROSTER);
        let mut course =
            Course { folder, process: None, host: String::new(), secrets: HashMap::new() };
        course.start();
        let invited = course.folder.json("invite roster.csv");
        for student in invited["students"].as_array().unwrap() {
            course.learn(&student["id"].as_str().unwrap()[3..], &student["link"]);
        }
        course.learn("teacher", &invited["teacher_link"]);
        course
    }

    fn learn(&mut self, who: &str, link: &Value) {
        self.secrets.insert(who.into(), link.as_str().unwrap().rsplit('/').next().unwrap().into());
    }

    fn start(&mut self) {
        self.start_as(&mut self.folder.command("host --port 0 --jobs 1 --json"));
    }

    /// Kills any server that is running, as a power cut would.
    fn start_as(&mut self, command: &mut Command) {
        self.kill();
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let said: Value = serde_json::from_str(&line).unwrap();
        self.host = said["local_url"].as_str().unwrap().split('/').nth(2).unwrap().into();
        self.process = Some(process);
    }

    fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            _ = process.kill();
            _ = process.wait();
        }
    }

    /// The status, the headers and the body.
    fn exchange(&self, request: &str, headers: &str, body: &[u8]) -> (u16, String, Vec<u8>) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let head =
            format!("{request} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n", body.len());
        // A server that refuses a body unread may reset the connection after its answer.
        _ = stream.write_all(&[head.as_bytes(), body].concat());
        _ = stream.read_to_end(&mut answer);
        let body =
            answer.split_off(4 + answer.windows(4).position(|it| it == b"\r\n\r\n").unwrap());
        let head = String::from_utf8(answer).unwrap();
        (head[9..12].parse().unwrap(), head, body)
    }

    /// One whose link is not known is a stranger.
    fn headers(&self, who: &str) -> String {
        let link =
            self.secrets.get(who).map(|secret| format!("\r\nAuthorization: Bearer {secret}"));
        format!("Host: {}{}", self.host, link.unwrap_or_default())
    }

    /// It waits out the limits on rates, which have their own test.
    fn call(&self, who: &str, request: &str, body: Value) -> (u16, Value) {
        self.until(|| {
            let (status, _, body) =
                self.exchange(request, &self.headers(who), body.to_string().as_bytes());
            let text = || String::from_utf8_lossy(&body).into();
            (status != 429)
                .then(|| (status, serde_json::from_slice(&body).unwrap_or_else(|_| text())))
        })
    }

    #[track_caller]
    fn post(&self, who: &str, path: &str, body: Value) -> Value {
        let (status, answer) = self.call(who, &format!("POST /api/{path}"), body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    #[track_caller]
    fn get(&self, who: &str, path: &str) -> Value {
        let (status, answer) = self.call(who, &format!("GET /api/{path}"), Value::Null);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    #[track_caller]
    fn until<T>(&self, mut look: impl FnMut() -> Option<T>) -> T {
        let found = (0..PATIENCE)
            .find_map(|_| look().or_else(|| (sleep(Duration::from_millis(100)), None).1));
        found.expect("it never came")
    }

    /// What `path` has once it `is_ready`.
    fn wait(&self, who: &str, path: &str, is_ready: impl Fn(&Value) -> bool) -> Value {
        self.until(|| Some(self.get(who, path)).filter(&is_ready))
    }

    /// Gives the version's path, once it is checked.
    fn submit(&self, who: &str, source: &str) -> String {
        let path =
            format!("versions/{}", self.post(who, "versions", draft(source))["version"]["id"]);
        self.wait(who, &path, |it| it["version"]["verdict"] != "waiting");
        path
    }

    fn settled(&self, who: &str) -> Value {
        self.wait(who, "ladder", |it| it["settled"] == true)
    }

    /// Gives a test game or a profile once it has run.
    fn test(&self, who: &str, source: &str, game: Value) -> (String, Value) {
        let path = format!(
            "tests/{}",
            self.post(who, "tests", json!({ "draft": draft(source), "game": game }))
        );
        let outcome = self.wait(who, &path, |it| it["kind"] != "waiting");
        (path, outcome)
    }

    /// The teacher's action on the student with this number, from 1.
    fn change(&self, student: u32, action: Value) -> Value {
        self.post("teacher", &format!("students/{student}"), action)
    }

    /// Runs a command of a student's, on a computer of their own.
    fn ttt(&self, who: &str, arguments: &str) -> Ran {
        let mut command = self.folder.command(arguments);
        let home = self.folder.path(&format!("homes/{who}"));
        for name in ["HOME", "XDG_CONFIG_HOME", "APPDATA"] {
            command.env(name, &home);
        }
        Ran::of(command.env_remove("TTT_LINK"), "")
    }

    fn link(&self, who: &str) -> String {
        format!("'http://{}/#/link/{}'", self.host, self.secrets[who])
    }
}

impl Drop for Course {
    fn drop(&mut self) {
        self.kill();
    }
}

fn draft(source: &str) -> Value {
    json!({ "files": { "main.lua": source } })
}

fn column(rows: &Value, key: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

/// The visitor's row of a ladder.
fn own(ladder: &Value) -> &Value {
    ladder["standings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["me"] == true)
        .unwrap_or(&Value::Null)
}
