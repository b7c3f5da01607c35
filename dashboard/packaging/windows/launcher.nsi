; Velada.exe. It starts the Python that has no console, and passes its arguments on.
!include common.nsh
!include FileFunc.nsh
!include LogicLib.nsh
Icon "${ICON}"
SilentInstall silent

LoadLanguageFile "${NSISDIR}/Contrib/Language files/English.nlf"
LoadLanguageFile "${NSISDIR}/Contrib/Language files/Spanish.nlf"
LoadLanguageFile "${NSISDIR}/Contrib/Language files/French.nlf"
LangString broken ${LANG_ENGLISH} "Velada has stopped unexpectedly. If this happens again, install Velada again, which keeps your games."
LangString broken ${LANG_SPANISH} "Velada se ha detenido de forma inesperada. Si vuelve a ocurrir, reinstalad Velada: vuestras partidas se conservan."
LangString broken ${LANG_FRENCH} "Velada s’est arrêtée de façon inattendue. Si cela se reproduit, réinstallez Velada : vos parties sont conservées."

Section
  ${GetParameters} $0
  StrCpy $1 1
  ExecWait '"$EXEDIR\${RUNTIME}\pythonw.exe" -I -m dashboard.desktop $0' $1
  SetErrorLevel $1
  ; Python reports what it can, and then exits with 3. A script that passed arguments wants no dialog.
  ${If} $0 == ""
  ${AndIf} $1 <> 0
  ${AndIf} $1 <> 3
    MessageBox MB_ICONSTOP "$(broken)"
  ${EndIf}
SectionEnd
