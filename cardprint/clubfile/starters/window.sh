# A file manager may give it no window, and closing the window is the way to stop.
if [ ! -t 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ $# -eq 0 ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "konsole -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "./Open cardprint.sh"
  done
fi
