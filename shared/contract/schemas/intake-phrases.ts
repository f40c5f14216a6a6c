export const defaultPhrases = {
  intake_work_phrases: [
    'treat this as a project',
    'make this a project',
    'bunu bir proje olarak ele al',
    'bunu proje olarak ele al',
  ],
  intake_chat_phrases: ['just a question', 'this is not a project', 'sadece bir soru', 'bu bir proje değil'],
};
