@echo off
rem Double-click this file to open your club's page.
setlocal DisableDelayedExpansion
chcp 65001 >nul
pushd "%~dp0" && "{python}" -P -m cardprint serve
if errorlevel 1 pause
