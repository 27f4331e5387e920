mod check;
mod editors;
mod live;
mod new;
mod pack;
mod run;
mod saves;
mod window;
