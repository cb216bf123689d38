//! A proxy that speaks HTTP and SOCKS5, and leads to one mock whatever it is asked for.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpStream};
use std::sync::{Arc, Mutex};

use super::mock::{Mock, listen, read_head};

pub struct Proxy {
    pub address: SocketAddr,
    log: Arc<Mutex<String>>,
}

impl Proxy {
    pub fn to(mock: &Mock) -> Self {
        let log = Arc::<Mutex<String>>::default();
        let (shared, server) = (log.clone(), mock.address);
        Self { address: listen(move |client| relay(client, server, &shared)), log }
    }

    /// All that it has been asked for.
    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }
}

fn relay(mut client: TcpStream, server: SocketAddr, log: &Mutex<String>) -> io::Result<()> {
    let (mut reader, mut server) =
        (BufReader::new(client.try_clone()?), TcpStream::connect(server)?);
    let asked = match reader.fill_buf()?.first() {
        Some(5) => socks(&mut reader, &mut client)?,
        _ => read_head(&mut reader),
    };
    log.lock().unwrap().push_str(&asked);
    match asked.split(' ').next() {
        Some("SOCKS") => client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?,
        Some("CONNECT") => client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?,
        _ => server.write_all(format!("{asked}\r\n").as_bytes())?,
    }
    let mut to_the_server = server.try_clone()?;
    std::thread::spawn(move || io::copy(&mut reader, &mut to_the_server));
    io::copy(&mut server, &mut client)?;
    client.shutdown(Shutdown::Write)
}

/// RFC 1928 and RFC 1929, up to the last answer.
fn socks(reader: &mut impl Read, client: &mut TcpStream) -> io::Result<String> {
    let [_version] = bytes(reader)?;
    let mut login = String::new();
    if counted(reader)?.contains('\u{2}') {
        client.write_all(&[5, 2])?;
        let [_version] = bytes(reader)?;
        login = format!("{}:{}@", counted(reader)?, counted(reader)?);
        client.write_all(&[1, 0])?;
    } else {
        client.write_all(&[5, 0])?;
    }
    let host = match bytes(reader)? {
        [5, 1, 0, 1] => Ipv4Addr::from(bytes::<4>(reader)?).to_string(),
        _ => counted(reader)?,
    };
    Ok(format!("SOCKS {login}{host}:{}\n", u16::from_be_bytes(bytes(reader)?)))
}

fn bytes<const N: usize>(reader: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes).map(|()| bytes)
}

fn counted(reader: &mut impl Read) -> io::Result<String> {
    let [length] = bytes(reader)?;
    io::read_to_string(reader.take(length.into()))
}
