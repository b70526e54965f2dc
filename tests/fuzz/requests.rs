//! Mangled requests to a server of the test's own, which must answer each, never panic, and keep its game.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::Child;
use std::time::Duration;

use rand::RngExt;
use rand::rngs::StdRng;
use serde_json::{Value, json};

use super::common::{self, Folder};
use super::{damage, mangled, one, rounds};

const SCENARIO: &str = "name = 'Yard'\nruleset = 'blank'\n\n[board]\nstyle = 'hexes'\nmap = '''\nAAB\nABB\n'''\n";
const LINES: [&str; 8] =
    ["status", "why 1", "log 5", "show game", "path a1 b2", "rewind 0", "auto 2 random", "lua #party()"];

struct Server {
    child: Child,
    host: String,
    lobby: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

impl Server {
    fn start(folder: &Folder) -> Server {
        let complaints = std::fs::File::create(folder.path().join("complaints")).unwrap();
        let mut child =
            common::program(folder.path(), "serve --port 0 --no-browser").stderr(complaints).spawn().unwrap();
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<&str> = url.split('/').collect();
        Server { child, host: parts[2].into(), lobby: parts[3].into() }
    }

    /// The head of a request. One with a body is a POST.
    fn head(&self, path: &str, body: &str) -> String {
        let (method, host, length) = (if body.is_empty() { "GET" } else { "POST" }, &self.host, body.len());
        format!(
            "{method} /{path} HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nConnection: close\r\n\
             Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n"
        )
    }

    fn send(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn ask(&self, path: &str, body: &str) -> String {
        let mut reply = Vec::new();
        self.send(&(self.head(path, body) + body)).read_to_end(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply).into_owned();
        let is_sound = reply.starts_with("HTTP/1.1 ") && !reply.starts_with("HTTP/1.1 500");
        assert!(is_sound && !reply.contains("panicked"), "{reply}\nfrom {path}:\n{body}");
        reply
    }

    fn post(&self, path: &str, body: &Value) -> Value {
        serde_json::from_str(self.ask(path, &body.to_string()).split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn snapshot(&self, link: &str) -> Value {
        let mut lines = BufReader::new(self.send(&self.head(&format!("{link}/events"), ""))).lines();
        let data = lines.find_map(|line| Some(line.unwrap().strip_prefix("data: ")?.to_string())).unwrap();
        serde_json::from_str::<Value>(&data).unwrap()["snapshot"].take()
    }
}

/// What the lobby and the workshop are sent, each with the end of its address.
fn host_requests(server: &Server) -> Vec<(&'static str, Value)> {
    let subject = json!({ "pack": "mine", "stem": "yard" });
    let wish = json!({
        "scenario": "re2/1a", "packs": [], "party": ["leon"], "options": [["quick", "true"]], "seed": "7", "manual_dice": false
    });
    let draft = json!({ "do": "draft", "subject": subject, "text": SCENARIO, "document": null });
    let mut document = server.post(&format!("{}/workshop", server.lobby), &draft)["document"].take();
    document["board"]["doors"] = json!(["b1|c1"]);
    document["cells"] = json!({ "a1": { "move_cost": 2 } });
    let board = &document["board"];
    let tasks = [
        json!({ "do": "list" }),
        json!({ "do": "new_pack", "name": "Other", "ruleset": "pig" }),
        json!({ "do": "new_scenario", "pack": "mine", "name": "Lane", "ruleset": "blank", "board": board, "copy_of": null }),
        json!({ "do": "open", "subject": subject }),
        json!({ "do": "draft", "subject": subject, "text": SCENARIO, "document": document }),
        json!({ "do": "draft", "subject": subject, "text": SCENARIO, "document": document }),
        json!({ "do": "save", "subject": subject, "text": SCENARIO, "version": "0", "overwrites": true }),
        json!({ "do": "play", "subject": subject, "manual_dice": false }),
        json!({ "do": "simulate", "subject": subject, "games": 2, "bot": "random" }),
        json!({ "do": "progress" }),
        json!({ "do": "stop" }),
        draft,
    ];
    let of_lobby = [("choices", wish.clone()), ("start", wish), ("resume", json!({ "sitting": "re2-1a" }))];
    tasks.into_iter().map(|task| ("workshop", task)).chain(of_lobby).collect()
}

/// An order that fits a snapshot.
fn order(rng: &mut StdRng, snapshot: &Value) -> Value {
    let options = snapshot["decision"]["options"].as_array().cloned().unwrap_or(vec![json!({ "id": "end" })]);
    let (at, id, seat) = (&snapshot["at"], &one(rng, &options)["id"], &snapshot["seats"][0]["id"]);
    let orders = [
        json!({ "do": "answer", "id": id, "at": at }),
        json!({ "do": "answer", "id": id, "at": at }),
        json!({ "do": "line", "line": one(rng, &LINES), "at": at }),
        json!({ "do": "line", "line": id, "at": at }),
        json!({ "do": one(rng, &["undo", "redo"]), "at": at }),
        json!({ "do": "cards", "names": [seat, "a1", "game"] }),
        json!({ "do": "forecast", "option": id, "figure": seat }),
        json!({ "do": "refusals", "name": one(rng, &[seat, &json!("b2")]) }),
        json!({ "do": "bot", "seat": seat, "on": false }),
        json!({ "do": "allow_undo", "on": true }),
        json!({ "do": one(rng, &["release_bots", "dismiss"]) }),
    ];
    one(rng, &orders)
}

/// A body as it is, with a value of another sort, with one of its texts mangled, or mangled as text.
fn spoiled(rng: &mut StdRng, mut body: Value) -> String {
    let keys: Vec<String> = body.as_object().unwrap().keys().cloned().collect();
    match (rng.random_range(0..6), &mut body[one(rng, &keys)]) {
        (0, _) => {}
        (1, _) => return mangled(rng, &body.to_string()),
        (2 | 3, Value::String(text)) => *text = mangled(rng, text),
        _ => damage(rng, &mut body),
    }
    body.to_string()
}

#[test]
fn requests() {
    rounds(2, |rng| {
        let folder = Folder::with(&[("mine/pack.toml", "name = 'mine'"), ("mine/scenarios/yard.toml", SCENARIO)]);
        let server = Server::start(&folder);
        let (lobby, of_host) = (&server.lobby, host_requests(&server));
        let scenario = one(rng, &["pig/classic", "re2/1a", "ddd/house", "ror/titanic-plains"]);
        let started = server.post(&format!("{lobby}/start"), &json!({ "scenario": scenario, "seed": "1" }));
        let link = started["link"].as_str().unwrap();
        let shared = server.snapshot(link)["host"].take();
        let guests = shared["links"].as_object().unwrap().values().chain([&shared["watch_link"]]);
        let links: Vec<&str> = guests.map(|own| own.as_str().unwrap()).chain([link, link]).collect();
        for _ in 0..150 {
            let own = one(rng, &links);
            match rng.random_range(0..8) {
                0 | 1 => {
                    let (end, body) = one(rng, &of_host);
                    server.ask(&format!("{lobby}/{end}"), &spoiled(rng, body));
                }
                2 => {
                    let ends = ["web/table.html", "pictures/zombie", "icons", "contents", "print/mine/yard", "report"];
                    let (secret, end) = (one(rng, &[own, lobby]), one(rng, &ends));
                    server.ask(&format!("{secret}/{}", mangled(rng, end)), "");
                }
                3 => {
                    // It may be left waiting for the rest, so all that it owes is to hang up.
                    let body = json!({ "do": "dismiss" }).to_string();
                    let mut stream = server.send(&(mangled(rng, &server.head(&format!("{own}/order"), &body)) + &body));
                    let _ = (stream.shutdown(Shutdown::Write), stream.read_to_end(&mut Vec::new()));
                }
                _ => {
                    let order = order(rng, &server.snapshot(own));
                    server.ask(&format!("{own}/order"), &spoiled(rng, order));
                }
            }
        }
        assert_eq!(server.post(&format!("{link}/order"), &json!({ "do": "line", "line": "status" }))["ok"], true);
        assert!(!folder.read("complaints").contains("panicked"), "{}", folder.read("complaints"));
    });
}
