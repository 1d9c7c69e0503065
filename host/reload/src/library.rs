//! The logic in shared libraries, or linked into the host, run on the worker.

use std::ffi::c_void;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::{env, ptr};

use anyhow::{Context, Result, ensure};
use paperwick_api::boundary::{
    Client, Entry, Export, FINGERPRINT, Failure, LIBRARIES, Logic, OnPanic, Server, Wire,
};
use paperwick_app::live::{Code, Linked};

use crate::worker;

pub fn file_name(name: &str) -> String {
    format!("{}{name}{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX)
}

pub struct Library {
    export: Export,
    /// The name that it was mapped under, which may be gone.
    pub path: PathBuf,
    /// Outlasts the name.
    file: Mutex<File>,
    _mapped: libloading::Library,
}

// SAFETY: the only pointer is to a constant table, in the library that this keeps mapped.
unsafe impl Send for Library {}
// SAFETY: as above.
unsafe impl Sync for Library {}

impl Library {
    /// `path` must be a whole file that nothing will write to again.
    pub fn open(name: &str, path: &Path) -> Result<Self> {
        let cannot = || format!("cannot load {}", path.display());
        let file = Mutex::new(File::open(path).with_context(cannot)?);
        // SAFETY: this is a build of the logic, which runs nothing of its own on loading or unloading.
        let mapped = unsafe { libloading::Library::new(path) }.with_context(cannot)?;
        // SAFETY: this one signature is the same in every version.
        let export = unsafe { mapped.get::<extern "C" fn(OnPanic) -> Export>(name.as_bytes()) };
        let export = export.with_context(cannot)?(worker::on_panic);
        Ok(Self { export, path: path.to_owned(), file, _mapped: mapped })
    }

    pub fn bytes(&self) -> io::Result<Vec<u8>> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn is_copy_of(&self, path: &Path) -> io::Result<bool> {
        let length = self.file.lock().unwrap_or_else(PoisonError::into_inner).metadata()?.len();
        Ok(fs::metadata(path)?.len() == length && fs::read(path)? == self.bytes()?)
    }
}

/// One of each of [`LIBRARIES`], from one build.
pub struct Libraries(Vec<Arc<Library>>);

impl Libraries {
    pub(crate) fn new(libraries: Vec<Arc<Library>>) -> Result<Self> {
        let exports = || libraries.iter().map(|library| library.export);
        ensure!(
            exports().all(|export| export.api == FINGERPRINT),
            "game_logic/api has changed. Restart scripts/dev, and this session goes on from where it is."
        );
        ensure!(
            exports().all(|export| export.layout == libraries[0].export.layout),
            "the libraries are not of one build"
        );
        Ok(Self(libraries))
    }

    /// Those that [`Code::keep_in`] left in `folder`.
    pub fn kept_in(folder: &Path) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        let open = |name: &&str| Library::open(name, &folder.join(file_name(name))).map(Arc::new);
        Self::new(LIBRARIES.iter().map(open).collect::<Result<_>>()?)
    }
}

impl Code for Libraries {
    fn session(self: Arc<Self>) -> Box<dyn Logic> {
        let tables = std::array::from_fn(|index| self.0[index].export.table);
        // SAFETY: the last library is the session's, and its fingerprint stands for this table and these signatures.
        let entry = unsafe { *self.0[LIBRARIES.len() - 1].export.table.cast::<Entry>() };
        // SAFETY: the tables are in order and of one layout, and the handle keeps their libraries mapped.
        let session = unsafe { (entry.new)(&tables) };
        Box::new(Client::new(Box::new(Handle { session, entry, libraries: self })))
    }

    fn keep_in(&self, folder: &Path) -> io::Result<bool> {
        fs::create_dir_all(folder)?;
        for (name, library) in LIBRARIES.iter().zip(&self.0) {
            let copy = folder.join(file_name(name));
            fs::hard_link(&library.path, &copy).or_else(|_| fs::write(&copy, library.bytes()?))?;
        }
        Ok(true)
    }
}

/// A session that lives in the libraries' memory, and keeps them open.
struct Handle {
    session: *mut c_void,
    entry: Entry,
    libraries: Arc<Libraries>,
}

impl Wire for Handle {
    fn exchange(&mut self, request: &[u8], is_long: bool) -> Result<&[u8], Failure> {
        let mut reply: &[u8] = &[];
        worker::run(is_long, &self.libraries.0, &mut || {
            // SAFETY: the session is this entry's. Its reply lasts until the next call, which the borrow of `self`
            // holds off.
            unsafe {
                let bytes = (self.entry.call)(self.session, request.into());
                reply = std::slice::from_raw_parts(bytes.start, bytes.length);
            }
        })?;
        Ok(reply)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the session is this entry's, and this is its last use. If freeing it fails, it is only leaked.
        let _ = worker::run(false, &self.libraries.0, &mut || unsafe { (self.entry.free)(self.session) });
    }
}

/// The logic that is linked into the host, which in a development build may be as faulty as any.
pub struct WatchedLinked;

impl Code for WatchedLinked {
    fn session(self: Arc<Self>) -> Box<dyn Logic> {
        Box::new(Client::new(Box::new(Local(ManuallyDrop::new(Server::new(Arc::new(Linked).session()))))))
    }
}

struct Local(ManuallyDrop<Server>);

impl Wire for Local {
    fn exchange(&mut self, request: &[u8], is_long: bool) -> Result<&[u8], Failure> {
        let mut reply: *const [u8] = &[];
        worker::run(is_long, &[], &mut || reply = ptr::from_ref(self.0.answer(request)))?;
        // SAFETY: it is the server's own buffer, which the borrow of `self` keeps as it is.
        Ok(unsafe { &*reply })
    }
}

impl Drop for Local {
    fn drop(&mut self) {
        // SAFETY: this is its last use.
        let _ = worker::run(false, &[], &mut || unsafe { ManuallyDrop::drop(&mut self.0) });
    }
}
