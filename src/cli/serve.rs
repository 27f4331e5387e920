//! `hotcel serve`.

use std::net::Ipv4Addr;
use std::process::ExitCode;

use tiny_http::{Header, Request, Response, Server};

use super::{GameFolder, Outcome, pack, players};
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::host::terminal;
use crate::ship::Site;

const PAGE: &str = "index.html";

#[derive(clap::Args)]
pub struct Serve {
    #[command(flatten)]
    game: GameFolder,
    /// With 0, any that is free
    #[arg(long, default_value_t = 8000)]
    port: u16,
}

impl Serve {
    pub fn run(self) -> Outcome {
        let (root, (player_path, player)) = (self.game.path()?, players::find("web")?);
        let packed = || {
            let site = pack::site(&pack::sound_build(root)?, &player_path, player.clone());
            site.inspect_err(|why| terminal::report(&[Diagnostic::general(why.to_string())])).ok()
        };
        let Some(mut site) = packed() else { return Ok(ExitCode::FAILURE) };
        let server = Server::http((Ipv4Addr::LOCALHOST, self.port)).map_err(|error| {
            Diagnostic::general(format!("cannot listen on port {}: {error}", self.port))
                .with_hint("choose another with `--port`")
        })?;
        terminal::say(format!(
            "the game is at http://{}/ ; reloading the page packs it again",
            server.server_addr()
        ));
        for request in server.incoming_requests() {
            if path_of(&request) == PAGE && is_for_us(&request) {
                site = packed().unwrap_or(site);
            }
            let response = answer(&request, &site);
            // A browser may have gone away.
            let _ = request.respond(response);
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn path_of(request: &Request) -> &str {
    let path = request.url().trim_start_matches('/').split('?').next();
    path.filter(|path| !path.is_empty()).unwrap_or(PAGE)
}

/// A page elsewhere could otherwise read the game, by pointing its own name at this computer.
fn is_for_us(request: &Request) -> bool {
    let mut hosts = request.headers().iter().filter(|header| header.field.equiv("Host"));
    hosts.all(|host| matches!(host.value.as_str().split(':').next(), Some("localhost" | "127.0.0.1")))
}

fn answer(request: &Request, site: &Site) -> Response<std::io::Cursor<Vec<u8>>> {
    let path = path_of(request);
    let Some(bytes) = site.get(path).filter(|_| is_for_us(request)) else {
        return Response::from_string("").with_status_code(404);
    };
    let kind = match files::extension(path).as_str() {
        "html" => "text/html",
        "js" => "text/javascript",
        "txt" => "text/plain; charset=utf-8",
        _ => "application/octet-stream",
    };
    let headers = [("Content-Type", kind), ("Cache-Control", "no-store")]
        .into_iter()
        .flat_map(|(name, value)| Header::from_bytes(name, value));
    headers.fold(Response::from_data(bytes.clone()), Response::with_header)
}
