; Installs for one user. It deletes only what it wrote, and knows nothing of the data folder.
!include common.nsh
!include MUI2.nsh
SetCompressor zlib  ; LZMA takes about ten times as long to build.

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Velada"
InstallDir "$LOCALAPPDATA\Programs\Velada"
InstallDirRegKey HKCU "${LISTED}" InstallLocation
AllowSkipFiles off

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Velada.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_LANGUAGE French

; An upgrade does this too, so that no module of the older release is left.
!macro RemoveProgram
  InitPluginsDir
  SetOutPath $PLUGINSDIR
  File stop.py
  ExecWait '"$INSTDIR\${RUNTIME}\pythonw.exe" -I "$PLUGINSDIR\stop.py"'
  RMDir /r "$INSTDIR\${RUNTIME}"
  Delete "$INSTDIR\Velada.exe"
  SetOutPath $TEMP
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath $INSTDIR
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Velada.lnk" "$INSTDIR\Velada.exe"
  WriteRegStr HKCU "${LISTED}" DisplayName Velada
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\Velada.exe"
  WriteRegStr HKCU "${LISTED}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Velada.lnk"
  DeleteRegKey HKCU "${LISTED}"
SectionEnd
