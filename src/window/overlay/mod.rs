//! What typein draws over and around the Spectrum's picture. It only reads the machine.

mod canvas;
mod help;
mod menu;
mod panel;
mod paper;
mod status;
mod words;

pub use canvas::Canvas;

use super::{Action, Input};
use crate::host::Folders;
use crate::runner::{Session, Speed};
use crate::spectrum::picture::{Picture, Pixels};
use canvas::{BLACK, Rect};
use minifb::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Help,
    Menu,
}

/// What there is to show.
pub(super) struct Scene<'a> {
    pub session: &'a Session,
    pub picture: Picture,
    pub speed: Speed,
    pub volume: u8,
    pub is_paused: bool,
    pub is_recording: bool,
    pub is_rewinding: bool,
    pub is_hurrying: bool,
}

/// All that decides the drawing, besides the picture. Nothing is drawn while this stays the same.
#[derive(Default, PartialEq)]
struct Contents {
    page: Option<Page>,
    menu: Option<menu::Shown>,
    sticky_shifts: crate::spectrum::keyboard::Keys,
    panel: Option<panel::Shown>,
    words: Option<words::Shown>,
    paper: Option<paper::Shown>,
    status: status::Shown,
}

#[derive(Default)]
pub struct Overlay {
    pub page: Option<Page>,
    pub shows_panel: bool,
    pub(super) words: words::Words,
    pub(super) paper: paper::Paper,
    menu: menu::Menu,
    help: help::Help,
    panel: panel::Panel,
    status: status::Status,
    drawn: Contents,
    picture: Option<(Picture, Box<Pixels>)>,
}

impl Overlay {
    /// Opens a page, or closes it if it is open.
    pub(super) fn turn_to(&mut self, page: Page, folders: &Folders) {
        self.page = Some(page).filter(|_| self.page != Some(page));
        self.menu.open(folders);
    }

    /// Shows a message for a few seconds.
    pub(super) fn tell(&mut self, message: &str) {
        self.status.tell(message.into());
    }

    pub(super) fn add_to_message(&mut self, message: &str) {
        self.status.tell(format!("{}\n{message}", self.message()).trim_start().into());
    }

    pub fn message(&self) -> &str {
        self.status.message()
    }

    pub(super) fn show_errors(&mut self, errors: &str) {
        self.status.errors = errors.into();
    }

    pub(super) fn clear_errors(&mut self) {
        self.status.errors.clear();
    }

    pub fn errors(&self) -> &str {
        &self.status.errors
    }

    pub fn is_taking_words(&self) -> bool {
        self.words.is_open()
    }

    pub(super) fn tick(&mut self, session: &Session) {
        self.status.tick();
        self.words.tick(session);
        self.paper.tick(session.paper());
    }

    /// Over the help page, the PC's keys still go to the Spectrum.
    pub(super) fn wants_key(&self, key: Key) -> bool {
        self.page == Some(Page::Menu)
            || self.words.is_open()
            || self.page.is_some() && key == Key::Escape
    }

    pub(super) fn key(&mut self, key: Key, character: Option<char>) -> Option<Action> {
        match self.page {
            Some(_) if key == Key::Escape => self.page = None,
            Some(Page::Menu) => {
                return self.menu.key(key, character).inspect(|action| self.after_menu(action));
            }
            _ => self.words.key(key, character),
        }
        None
    }

    pub(super) fn point(&mut self, input: Input) -> Option<Action> {
        match (input, self.page) {
            (Input::Move(place), Some(Page::Menu)) => _ = self.menu.hover(place),
            (Input::Click(place), Some(Page::Menu)) => {
                let action = self.menu.click(place);
                self.page = self.page.filter(|_| action.is_some());
                return action.inspect(|action| self.after_menu(action));
            }
            (Input::Click(place), Some(Page::Help)) => return self.help.click(place),
            (Input::Click(_), None) if self.drawn.paper.is_some() => self.paper.toggle(),
            (Input::Scroll(lines), _) => self.panel.scroll(lines),
            _ => {}
        }
        None
    }

    /// The menu stays open while a setting is changed.
    fn after_menu(&mut self, action: &Action) {
        if !matches!(action, Action::ChangeSpeed(_) | Action::ChangeVolume(_) | Action::Joystick) {
            self.page = None;
        }
    }

    fn take_picture(&mut self, picture: &Picture) -> bool {
        if self.picture.as_ref().is_some_and(|(last, _)| last == picture) {
            return false;
        }
        let last = self.picture.replace((picture.clone(), picture.pixels()));
        last.map(|(_, pixels)| pixels).as_ref() != self.picture.as_ref().map(|(_, pixels)| pixels)
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, scene: &Scene, is_stale: bool) -> bool {
        let contents = Contents {
            page: self.page,
            menu: (self.page == Some(Page::Menu)).then(|| self.menu.shown(scene)),
            sticky_shifts: self.help.sticky_shifts,
            panel: (self.shows_panel && self.page != Some(Page::Help))
                .then(|| self.panel.shown(scene.session)),
            words: self.words.shown(),
            paper: self.paper.shown().filter(|_| self.page.is_none()),
            status: self.status.shown(scene),
        };
        if !(self.take_picture(&scene.picture) | is_stale) && contents == self.drawn {
            return false;
        }
        let whole = canvas.bounds();
        canvas.fill(whole, BLACK);
        let stage = match (&contents.panel, self.page) {
            (_, Some(Page::Help)) => self.help.draw(canvas),
            (Some(panel), _) => panel.draw(canvas),
            _ => whole,
        };
        let picture = self
            .picture
            .as_ref()
            .map_or(Rect::default(), |(_, pixels)| canvas.picture(stage, pixels));
        contents.paper.iter().for_each(|paper| self.paper.draw(paper, canvas, stage));
        let words_height = contents.words.as_ref().map_or(0, |words| {
            words.draw(
                canvas,
                if self.page.is_none() && contents.panel.is_none() { stage } else { picture },
            )
        });
        if self.page != Some(Page::Help) {
            contents.status.draw(canvas, stage, words_height);
        }
        contents.menu.iter().for_each(|menu| self.menu.draw(menu, canvas));
        self.drawn = contents;
        true
    }
}
