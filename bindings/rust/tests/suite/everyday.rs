//! Times, floats and tagged enums, waiting for a server, and a port in halves.

use futures_util::FutureExt;
use niso::{AsyncPort, Elements, Status, Value, ViewKind, from_bytes, from_value, to_bytes, to_value};
use serde::Deserialize;
use std::pin::pin;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

fn object<const N: usize>(properties: [(&str, Value); N]) -> Value {
    Value::Object(properties.map(|(key, value)| (key.into(), value)).into())
}

fn floats() -> Value {
    Value::View(ViewKind::Float32, 1.5f32.to_ne_bytes().into())
}

#[test]
fn a_system_time_is_a_date() {
    let whole = UNIX_EPOCH + Duration::from_millis(1_700_000_000_123);
    assert_eq!(to_value(&(whole + Duration::from_nanos(999_999))), Ok(Value::Date(1_700_000_000_123.0)));
    assert_eq!(from_value(Value::Date(1_700_000_000_123.0)), Ok(whole));
    assert!(from_value::<SystemTime>(Value::Date(-1.0)).unwrap_err().message().contains("before 1970"));
    let stored = object([("secs_since_epoch", 1.into()), ("nanos_since_epoch", 2.into())]);
    assert_eq!(from_value(stored), Ok(UNIX_EPOCH + Duration::new(1, 2)));
}

#[test]
fn a_number_is_rounded_to_an_f32() {
    assert_eq!(from_value(0.1.into()), Ok(0.1f32));
    assert_eq!(from_value(f64::INFINITY.into()), Ok(f32::INFINITY));
}

#[derive(Debug, Deserialize)]
#[serde(tag = "op")]
enum Request {
    Mixed {
        raw: Value,
        samples: Vec<f32>,
        kept: Elements,
        bytes: Vec<u8>,
        exact: Value,
        tags: Vec<u8>,
        when: SystemTime,
    },
    Rows {
        rows: Vec<Vec<f32>>,
    },
}

#[test]
fn a_tagged_enum_gives_each_field_the_form_that_it_wants() {
    let some_bytes = |byte| Value::View(ViewKind::Uint8, vec![byte]);
    let sent = object([
        ("op", "Mixed".into()),
        ("ignored", floats()),
        ("raw", some_bytes(1)),
        ("samples", floats()),
        ("kept", floats()),
        ("bytes", some_bytes(2)),
        ("exact", floats()),
        ("tags", Value::Set(vec![3.into()])),
        ("when", Value::Date(0.0)),
    ]);
    for got in [from_bytes(&to_bytes(&sent).unwrap()), from_value(sent)] {
        let Ok(Request::Mixed { raw, samples, kept, bytes, exact, tags, when }) = got else { panic!("{got:?}") };
        assert_eq!((raw, exact, kept.kind()), (some_bytes(1), floats(), ViewKind::Float32));
        assert_eq!((samples, bytes, tags, when), (vec![1.5], vec![2], vec![3], UNIX_EPOCH));
    }
    let rows = |row: Value| from_value(object([("op", "Rows".into()), ("rows", vec![row; 100].into())]));
    assert!(matches!(rows(floats()), Ok(Request::Rows { rows }) if rows == vec![vec![1.5]; 100]));
    assert!(rows("text".into()).unwrap_err().message().contains("expected a sequence"));
}

#[tokio::test]
async fn connecting_can_wait_for_a_server() {
    let path = std::env::temp_dir().join(format!("niso-late-{}", std::process::id()));
    assert_eq!(AsyncPort::connect_within(&path, Duration::ZERO).await.unwrap_err().status(), Status::NotFoundError);
    let mut connecting = pin!(AsyncPort::connect_within(&path, Duration::MAX));
    assert!((&mut connecting).now_or_never().is_none());
    let dom = niso::Dom::new().unwrap();
    let _server = niso::listen(&dom, &path).unwrap();
    assert!(connecting.await.is_ok());
}

#[tokio::test(flavor = "multi_thread")]
async fn senders_wait_for_room_while_the_receiver_is_busy_or_idle() {
    const EACH: u32 = 500;
    let (near, mut far) = AsyncPort::pair().unwrap();
    let (sender, mut receiver) = near.with_queue_limit(64).unwrap().split();
    far.post_message("unread").unwrap();
    for id in 0..2_usize {
        let sender = sender.clone();
        tokio::spawn(async move {
            for number in 0..EACH {
                sender.post_message_async(&(id, number)).await.unwrap();
            }
        });
    }
    let mut next = [0, 0];
    let mut take = async |far: &mut AsyncPort| {
        let (id, number): (usize, u32) = far.recv().await.unwrap().unwrap().data().unwrap();
        assert_eq!(number, next[id]);
        next[id] += 1;
    };
    for _ in 0..EACH {
        take(&mut far).await;
    }
    let counting = tokio::spawn(async move {
        let mut count = 0;
        while receiver.recv().await.is_some() {
            count += 1;
        }
        count
    });
    for _ in 0..EACH {
        take(&mut far).await;
        far.post_message("read").unwrap();
    }
    drop(far);
    assert_eq!(counting.await.unwrap(), EACH + 1);
}
