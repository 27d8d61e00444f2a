//! The value of the `Date` tag.

use std::time::SystemTime;

/// The day in UTC, as in `2000.02.29`.
pub(crate) fn today() -> String {
    date(SystemTime::now())
}

fn date(time: SystemTime) -> String {
    let elapsed = time.duration_since(SystemTime::UNIX_EPOCH);
    let mut days = elapsed.unwrap_or_default().as_secs() / 86_400;
    let (mut year, mut month) = (1970_u32, 1);
    loop {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = match month {
            2 => 28 + u64::from(leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return format!("{year}.{month:02}.{:02}", days + 1);
        }
        days -= length;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn dates_know_leap_years() {
        let at = |seconds| date(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds));
        assert_eq!(at(951_782_400), "2000.02.29");
        assert_eq!(at(1_735_689_599), "2024.12.31");
    }
}
