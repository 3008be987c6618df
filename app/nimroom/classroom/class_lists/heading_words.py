"""The words that school systems use, in English, Spanish, French, German and Arabic.

They are compared without case, accents, spaces or punctuation, so "First name" covers `firstName`.
"""

GIVEN = """
    first name, first names, given name, given names, forename, forenames, first, christian name,
    fname, nombres, nombre de pila, primer nombre, prénom, prénoms, vorname, vornamen,
    الاسم الأول, الاسم الشخصي
"""
PREFERRED = """
    preferred name, preferred first name, preferred forename, chosen name, known as, prénom d'usage,
    rufname
"""
FAMILY = """
    last name, family name, surname, surnames, last, lname, long name, preferred surname, apellido,
    apellidos, primer apellido, apellido 1, apellido paterno, nom de famille, nom d'usage, nachname,
    familienname, zuname, langname, اسم العائلة, الاسم الأخير, الاسم العائلي, العائلة, اللقب, النسب,
    الكنية
"""
SECOND_FAMILY = "segundo apellido, apellido 2, apellido materno"
# Whether these mean the given name, the family name or both depends on the other columns.
NAME = "name, names, nombre, nom, noms, namen, الاسم, اسم, الأسماء"
FULL = """
    full name, display name, first and last name, first name last name, name and surname,
    nombre completo, nombre y apellidos, nombre y apellido, nom complet, prénom nom, prénom et nom,
    vollständiger name, vor und nachname, vorname nachname, vorname name, anzeigename, الاسم الكامل,
    الاسم الثلاثي, الاسم الرباعي, الاسم واللقب, الاسم والنسب
"""
FULL_FAMILY_FIRST = """
    last name first name, last first, surname forename, surname first name, sortable name,
    apellidos y nombre, apellidos y nombres, apellido y nombre, apellidos nombre, nom prénom,
    nom et prénom, noms et prénoms, nom et prénoms, name vorname, nachname vorname, اللقب والاسم
"""
PUPIL = """
    student, students, pupil, pupils, learner, learners, child, children, alumno, alumna, alumnos,
    alumnas, alumno/a, alumnado, estudiante, estudiantes, élève, élèves, étudiant, étudiante,
    étudiants, apprenant, schüler, schülerin, schüler/in, schüler/innen, schülerinnen und schüler,
    teilnehmer/in, طالب, طالبة, الطالب, الطالبة, الطلاب, الطالبات, تلميذ, تلميذة, التلميذ, التلاميذ
"""
# "Pupil's first name" and "Nom de l'élève" mean what they mean without these.
BEFORE = "student's, student, pupil's, pupil, child's, child, learner, legal, schüler"
AFTER = """
    del alumno, del alumno/a, de la alumna, del estudiante, alumno, de l'élève, élève,
    de l'étudiant, des schülers, الطالب, الطالبة, التلميذ, للطالب, of student, of pupil, of child
"""
ROLE = """
    role, roles, role1, user type, participant role, rol, rolle, rollen, الدور, الأدوار
"""
STAFF = """
    teacher, editingteacher, non-editing teacher, instructor, staff, faculty, aide, ta, admin,
    administrator, manager, principal, counselor, guardian, parent, relative, proctor, observer,
    organizer, organiser, co-organizer, profesor, profesora, docente, organizador, enseignant,
    enseignante, professeur, organisateur, lehrer, lehrerin, lehrkraft, trainer/in, organisator,
    معلم, معلمة, المعلم, مدرس, المنظم
"""
STATUS = "status"
# Two rows with one name are two pupils if they differ here.
IDENTITY = """
    id, id number, number, sourcedid, sis id, sis user id, upn, participant id, username, user name,
    login, email, email address, mail, date of birth, dob, birthday, birth date, correo,
    correo electrónico, dirección de correo, usuario, fecha de nacimiento, né le, né(e) le,
    date de naissance, identifiant, courriel, adresse e-mail, adresse de courriel, geburtsdatum,
    benutzername, e-mail-adresse, البريد الإلكتروني, تاريخ الميلاد, اسم المستخدم
"""
# Columns of words that could pass for names. Any heading that holds one of these is meant.
NOT_A_NAME = """
    password, passphrase, pass, pwd, pin, address, street, town, city, country, gender, sex, class,
    group, form, house, school, section, teacher, tutor, parent, guardian, mother, father, contact,
    note, notes, comment, comments, allergies, medical, religion, language, nationality, birth,
    contraseña, clave, dirección, domicilio, ciudad, localidad, sexo, grupo, curso, clase, padre,
    madre, observaciones, passe, adresse, ville, sexe, classe, groupe, responsable, naissance,
    régime, passwort, kennwort, anschrift, straße, ort, wohnort, geburtsort, geschlecht, klasse,
    bemerkung, المرور, السر, العنوان, المدينة, الجنس, الصف, الفصل, ولي, ملاحظات
"""
# Rows that stand among the pupils.
NOT_A_PUPIL = """
    points possible, points, date, due date, class average, average, overall average, mean, total,
    totals, sum, count, test student, student test, manual posting, muted, puntos, puntos posibles,
    fecha, promedio, media, promedio de la clase, media de la clase, moyenne, moyenne de la classe,
    points possibles, effectif, punkte, mögliche punkte, datum, durchschnitt, kursdurchschnitt,
    summe, gesamt, النقاط, التاريخ, المجموع, المتوسط, متوسط الصف
"""
# The first word of a title or a footer.
TITLE = """
    class, year, grade, group, list, register, roster, report, export, exported, generated, printed,
    total, source, room, period, clase, curso, grupo, lista, listado, classe, groupe, liste,
    klasse, klassenliste, gruppe, kurs, namensliste, schülerliste, الصف, الفصل, قائمة, كشف
"""
ALSO_SURNAMES = "child, last, first, schüler, student, طالب, الطالب"
