@echo off
rem Double-click this file to open your club's page.
setlocal DisableDelayedExpansion
title cardprint
if not exist "%~dp0program\python.exe" goto packed
"%~dp0program\python.exe" "%~dp0program\start.py" %*
if errorlevel 1 pause
exit /b

:packed
echo cardprint has not been unpacked yet, or this file was moved out of its folder.
echo.
echo   1. Close this window.
echo   2. Right-click the cardprint zip file, choose "Extract All", and then "Extract".
echo   3. When that has finished, double-click "Open cardprint" in the new folder.
echo.
pause
exit /b 1
