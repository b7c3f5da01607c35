# djlint's formatter never breaks a long expression, so its linter asks for that to be done by hand.
- rule:
    name: V001
    message: Line is longer than 120 characters.
    flags: re.M
    patterns:
      - ^.{121,}$
