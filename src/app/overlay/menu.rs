//! A page of the menu, for keys and mouse.

use super::canvas::{BLACK, CHARCOAL, CYAN, Canvas, GREY, Rect, SLATE, WHITE};
use super::prompt::Prompt;
use crate::app::action::{Action, Page};
use crate::app::input::event::{Input, Key};
use crate::spectrum::picture::{HEIGHT, Picture, WIDTH};
use std::sync::Arc;

const COLUMNS: usize = 36;
const THUMBNAILS: usize = 4;

#[derive(Clone, PartialEq)]
pub struct Entry {
    pub label: String,
    /// A setting's value, or a shortcut.
    pub value: String,
    pub action: Action,
    pub starts_group: bool,
}

#[derive(PartialEq)]
pub struct Thumbnail {
    /// For a click on it.
    pub action: Action,
    /// Or the words that stand in its place.
    pub picture: Result<Picture, String>,
}

#[derive(Clone, PartialEq)]
pub struct Menu {
    pub page: Page,
    pub entries: Arc<[Entry]>,
    pub thumbnails: Arc<[Thumbnail]>,
    /// The action of the thumbnail that has a frame, if that is not the selected entry's.
    pub marked: Option<Action>,
    pub prompt: Option<Prompt>,
    pub title: &'static str,
    pub selected: usize,
    first_shown: usize,
    /// Where it was last drawn, and each row and picture in it.
    frame: Rect,
    rows: Vec<Rect>,
    picture_places: Vec<Rect>,
}

impl Menu {
    pub fn new(page: Page, title: &'static str, entries: Vec<Entry>) -> Self {
        Self {
            page,
            entries: entries.into(),
            thumbnails: Arc::default(),
            marked: None,
            prompt: None,
            title,
            selected: 0,
            first_shown: 0,
            frame: Rect::default(),
            rows: Vec::new(),
            picture_places: Vec::new(),
        }
    }

    pub fn select(&mut self, action: &Action) {
        self.selected = self.entries.iter().position(|entry| entry.action == *action).unwrap_or(0);
    }

    pub(super) fn text(&self) -> String {
        match &self.prompt {
            Some(prompt) => prompt.lines().join("\n"),
            None => self
                .entries
                .iter()
                .map(|entry| format!("{} {}\n", entry.label, entry.value))
                .collect(),
        }
    }

    /// A letter goes to the next entry that starts with it.
    pub(super) fn key(&mut self, key: Key, character: Option<char>) -> Option<Action> {
        if key == Key::Escape && self.prompt.take().is_some() {
            return None;
        }
        if let Some(prompt) = &mut self.prompt {
            return prompt.key(key, character);
        }
        let (count, chosen) = (self.entries.len(), &self.entries.get(self.selected)?.action);
        let back = self.page.parent().map(Action::Show);
        let starts_with_it = |index: &usize| {
            self.entries[*index]
                .label
                .chars()
                .next()
                .zip(character)
                .is_some_and(|(first, letter)| first.eq_ignore_ascii_case(&letter))
        };
        self.selected = match key {
            Key::PageUp => self.selected.saturating_sub(self.rows.len()),
            Key::PageDown => (self.selected + self.rows.len()).min(count - 1),
            Key::Enter | Key::Space => return Some(chosen.clone()),
            Key::Escape => return back.or(Some(Action::CloseMenu)),
            Key::Left => return chosen.by(-1).or(back),
            Key::Right => {
                return chosen.by(1).or(matches!(chosen, Action::Show(_)).then(|| chosen.clone()));
            }
            Key::Up => (self.selected + count - 1) % count,
            Key::Down => (self.selected + 1) % count,
            Key::Home => 0,
            Key::End => count - 1,
            _ => (1..=count)
                .map(|step| (self.selected + step) % count)
                .find(starts_with_it)
                .unwrap_or(self.selected),
        };
        None
    }

    pub(super) fn point(&mut self, input: Input) -> Option<Action> {
        match input {
            Input::Click(place) if !self.frame.contains(place) => return Some(Action::CloseMenu),
            _ if self.prompt.is_some() => {}
            Input::Click(place) => return self.click(place),
            Input::Move(place) => _ = self.hover(place),
            Input::Scroll(notches) => {
                self.selected =
                    self.selected.saturating_add_signed(notches).min(self.entries.len() - 1)
            }
            _ => {}
        }
        None
    }

    fn hover(&mut self, place: (usize, usize)) -> Option<Rect> {
        let index = self.rows.iter().position(|row| row.contains(place))?;
        self.selected = self.first_shown + index;
        Some(self.rows[index])
    }

    /// A setting goes down at the first half of its value, where the < is, and up anywhere else.
    fn click(&mut self, place: (usize, usize)) -> Option<Action> {
        if let Some(index) = self.picture_places.iter().position(|picture| picture.contains(place))
        {
            return Some(self.thumbnails.get(index)?.action.clone());
        }
        let row = self.hover(place)?;
        let Entry { action, value, .. } = self.entries.get(self.selected)?;
        let from_right = (row.right() - place.0) * (COLUMNS + 1) / row.width;
        let is_down = (value.len() / 2 + 1..=value.len() + 1).contains(&from_right);
        action.by(if is_down { -1 } else { 1 }).or(Some(action.clone()))
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        let (font, bounds) = (canvas.large_font(), canvas.bounds());
        let width = ((COLUMNS + 1) * font.width()).min(bounds.width);
        let pictures_height =
            if self.thumbnails.is_empty() { 0 } else { width / THUMBNAILS * HEIGHT / WIDTH };
        let row = font.height() * 3 / 2;
        let room = (bounds.height.saturating_sub(pictures_height) / row).saturating_sub(2).max(1);
        let count = if self.prompt.is_some() { 3 } else { self.entries.len().min(room) };
        self.frame = bounds.centred(width, (count + 1) * row + pictures_height + 2 * font.0);
        canvas.fill(self.frame, BLACK);
        let mut area = self.frame.inset(font.0);
        canvas.title(area.cut_top(row), self.title, font);
        if let Some(prompt) = &self.prompt {
            return prompt.draw(canvas, area, row);
        }
        self.draw_pictures(canvas, area.cut_top(pictures_height));
        self.first_shown =
            self.first_shown.clamp((self.selected + 1).saturating_sub(count), self.selected);
        self.rows = (0..count).map(|_| area.cut_top(row)).collect();
        for ((index, entry), &place) in
            self.entries.iter().enumerate().skip(self.first_shown).zip(&self.rows)
        {
            canvas.fill(place, if index == self.selected { CYAN } else { WHITE });
            canvas.fill(Rect { height: usize::from(entry.starts_group), ..place }, SLATE);
            let mut text = place;
            text.cut_left(font.width() / 2);
            let value =
                text.cut_right(entry.value.chars().count() * font.width() + font.width() / 2);
            canvas.text(text, &entry.label, font, BLACK);
            canvas.text(value, &entry.value, font, SLATE);
        }
    }

    fn draw_pictures(&mut self, canvas: &mut Canvas, mut band: Rect) {
        let (font, width) = (canvas.small_font(), band.width / THUMBNAILS);
        self.picture_places = self.thumbnails.iter().map(|_| band.cut_left(width)).collect();
        let marked =
            self.marked.as_ref().or(self.entries.get(self.selected).map(|entry| &entry.action));
        for (Thumbnail { action, picture }, &place) in
            self.thumbnails.iter().zip(&self.picture_places)
        {
            canvas.fill(place, if Some(action) == marked { CYAN } else { BLACK });
            let inside = place.inset(4 * font.0);
            canvas.fill(inside, CHARCOAL);
            match picture {
                Ok(picture) => canvas.thumbnail(inside, &picture.pixels()),
                Err(words) => canvas.centred_text(inside, words, font, GREY),
            }
        }
    }
}
